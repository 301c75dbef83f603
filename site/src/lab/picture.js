/** One of the lab's pictures: a stage, its description, its data as a table, and saving it. */

import { h } from "../draw/nodes.js";
import { openDialog } from "../ui/dialog.js";
import { saveFile, stageAsPng, stageAsSvg } from "../ui/save.js";
import { Stage } from "../ui/stage.js";
import { rowsMarkup } from "../ui/table.js";
import { stemOf } from "./actions.js";

/** @type {View<Lab>} */
const BLANK = { draw: () => null };

export class Picture {
  /** @type {{view: LabView, lab: Lab} | undefined} */
  #shown;
  /** @type {Stage<Lab>} */
  #stage;
  #description;
  /** Loading the 3D code takes a while, and views must take over in the order of asking. */
  #switching = Promise.resolve();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.name = element.dataset.picture ?? "";
    const [stage, description] = /** @type {HTMLElement[]} */ ([...element.children]);
    // The lab's marks change the work themselves.
    this.#stage = new Stage(stage, () => {});
    this.#description = description;
    element.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#act(target.name, element.ariaLabel ?? "");
    });
  }

  /** @type {(view: LabView, lab: Lab) => void} */
  show(view, lab) {
    const isNew = view !== this.#shown?.view;
    this.#shown = { view, lab };
    this.#description.textContent = view.describe(lab);
    // The old view must not be given the new one's results.
    if (isNew) this.#stage.use(BLANK);
    this.#stage.show(lab);
    if (!isNew) return;
    this.#switching = this.#switching.then(async () => {
      if (this.#shown?.view === view) await this.#stage.use(view);
      if (this.#shown?.view !== view) await this.#stage.use(this.#shown?.view ?? BLANK);
    });
  }

  clear() {
    this.#shown = undefined;
    this.#description.textContent = "";
    this.#stage.use(BLANK);
    this.#stage.svg.replaceChildren();
  }

  /** @type {(action: string, title: string) => Promise<void>} */
  async #act(action, title) {
    if (!this.#shown) return;
    const { view, lab } = this.#shown;
    const name = `${stemOf(lab.work.table)}-${this.name}`;
    if (action === "download-svg") saveFile(`${name}.svg`, stageAsSvg(this.#stage));
    if (action === "download-png") saveFile(`${name}.png`, await stageAsPng(this.#stage));
    if (action === "show-data") {
      const { headings, rows } = view.tabulate(lab);
      openDialog(title, h("p", {}, view.describe(lab)), rowsMarkup("Data", headings, rows));
    }
  }
}
