/** `<nn-lab>`: keeps the page in step with the reader's work and with Python's results. */

import { patch } from "../draw/nodes.js";
import { python } from "../engine/client.js";
import { ACTIONS } from "../lab/actions.js";
import { CARDS } from "../lab/cards.js";
import { exampleCard, listClassTables } from "../lab/examples.js";
import { listenForFiles } from "../lab/intake.js";
import { patchControls } from "../lab/markup.js";
import { alerts, fileName, status, tools, unsaved } from "../lab/parts/bar.js";
import { Picture } from "../lab/picture.js";
import { callSession, Pipeline } from "../lab/pipeline.js";
import { STEPS } from "../lab/steps.js";
import { Workspace } from "../lab/workspace.js";

/** How long the lab must rest before a screen reader is told what has changed. */
const ANNOUNCE_AFTER_MS = 900;

/** `data-state` is opening, empty, busy, stopped, error or ready: all that shows is up to date. */
export default class LabElement extends HTMLElement {
  workspace = new Workspace(Number(this.dataset.maxBytes), () => this.#follow());
  pipeline = new Pipeline(STEPS, () => this.#render());

  /** @type {(selector: string) => HTMLElement} */
  #find = (selector) => /** @type {HTMLElement} */ (this.querySelector(selector));
  /** @type {Map<string, Picture>} */
  #pictures = new Map();
  /** @type {Map<string, unknown[]>} What each card was last drawn from. */
  #drawnFrom = new Map();
  /** @type {Work | undefined} */
  #followed;
  /** @type {string[]} */
  #said = [];
  #announcement = 0;

  connectedCallback() {
    for (const element of this.querySelectorAll("[data-picture]")) {
      const picture = new Picture(/** @type {HTMLElement} */ (element));
      this.#pictures.set(picture.name, picture);
    }
    listenForFiles(this, (use, file) => this.workspace.openFile(use, file));
    this.addEventListener("click", (event) => this.#onClick(event));
    this.workspace.openLink();
    listClassTables().then((list) => this.#patch("class-tables", list.map(exampleCard)));
    this.#emptyWorker();
  }

  /** @param {string} words */
  announce(words) {
    clearTimeout(this.#announcement);
    const say = () => patch(this.#find("[data-part=announcer]"), words);
    this.#announcement = window.setTimeout(say, ANNOUNCE_AFTER_MS);
  }

  /** Also loads all that Python needs, while the reader is still looking for their file. */
  #emptyWorker = () => callSession("forget").catch(() => {}); // The status shows a failure.

  /** @param {MouseEvent} event */
  async #onClick(event) {
    const control = /** @type {Element} */ (event.target).closest("button, .examples a");
    const { work, refuse } = this.workspace;
    if (control instanceof HTMLButtonElement) {
      try {
        await ACTIONS[control.name]?.(this, /** @type {Work} */ (work));
      } catch (error) {
        refuse(/** @type {Error} */ (error));
      }
    } else if (control instanceof HTMLAnchorElement && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      this.workspace.openLink(control.search);
    }
  }

  #follow() {
    const { work } = this.workspace;
    const before = this.#followed;
    if (work === before) return this.#render();
    this.#followed = work;
    const hadFocus = this.contains(document.activeElement);
    if (work?.table.id !== before?.table.id) this.#clearCards();
    this.pipeline.follow(work);
    if (!work) this.#emptyWorker();
    if (hadFocus && work?.table.id !== before?.table.id) {
      this.#find(work ? "#lab-table" : ".drop h2").focus({ preventScroll: true });
      scrollTo({ top: 0, behavior: "instant" });
    }
  }

  /** Nothing of a closed table stays in the page. */
  #clearCards() {
    this.#drawnFrom.clear();
    this.#said = [];
    for (const part of this.querySelectorAll(".card [data-part], [data-part=announcer]")) {
      part.replaceChildren();
    }
    for (const picture of this.#pictures.values()) picture.clear();
  }

  /** @type {(name: string, content: import("../draw/nodes.js").Child) => void} */
  #patch = (name, content) => patchControls(this.#find(`[data-part=${name}]`), content);

  #render() {
    const { workspace, pipeline } = this;
    const work = this.#followed;
    if (work && pipeline.succeeded("choose")) workspace.accept();
    this.dataset.state = this.#state();
    this.dataset.storage = workspace.storage;
    for (const [name, part] of Object.entries({ file: fileName, status, tools, alerts, unsaved })) {
      this.#patch(name, part(this));
    }
    this.#find(".start").hidden = Boolean(work);

    /** @type {Lab | undefined} */
    const lab = work && {
      work,
      results: { ...pipeline.results },
      problem: pipeline.problem,
      isFresh: pipeline.isFresh,
      change: (changes) => workspace.change(changes),
    };
    for (const [name, card] of Object.entries(CARDS)) this.#renderCard(name, card, lab);
    if (this.dataset.state === "ready") this.#announceNews();
  }

  #state() {
    const { workspace, pipeline } = this;
    if (!this.#followed) return workspace.opening ? "opening" : "empty";
    if (python.state === "failed") return "error";
    if (pipeline.paused) return "stopped";
    if (pipeline.running || python.state !== "ready") return "busy";
    return pipeline.succeeded("point") ? "ready" : "error";
  }

  /**
   * While its results are on their way, a card keeps its last look, dimmed, so the page doesn't jump.
   * @type {(name: string, card: import("../lab/cards.js").Card, lab: Lab | undefined) => void}
   */
  #renderCard(name, { needs, shows, parts, pictures }, lab) {
    const { pipeline } = this;
    const element = this.#find(`[data-card=${name}]`);
    const drawable = lab && needs.every((step) => lab.results[step]);
    const blocked = needs.length > 0 && ["read", "choose", ...needs].some(pipeline.problem);
    if (drawable && !blocked) {
      const steps = Object.keys(STEPS);
      const from = [lab.work, ...steps.map((s) => lab.results[s]), ...steps.map(pipeline.isFresh)];
      if (from.some((source, i) => source !== this.#drawnFrom.get(name)?.[i])) {
        this.#drawnFrom.set(name, from);
        element.hidden = false;
        for (const [part, draw] of Object.entries(parts)) this.#patch(part, draw(lab));
        for (const [picture, view] of Object.entries(pictures?.(lab) ?? {})) {
          this.#pictures.get(picture)?.show(view, lab);
        }
      }
    }
    element.hidden = !lab || !this.#drawnFrom.has(name) || blocked;
    element.inert = !drawable;
    const stale = !drawable || (lab && shows(lab).some((step) => !pipeline.isFresh(step)));
    element.toggleAttribute("data-waiting", Boolean(stale));
  }

  /** Says the verdict, the chosen method's error and the prediction, each only when it changes. */
  #announceNews() {
    const now = [...this.querySelectorAll("[data-say]")].map(
      (e) => e.getAttribute("data-say") ?? "",
    );
    const news = now.filter((words) => !this.#said.includes(words));
    this.#said = now;
    if (news.length > 0) this.announce(news.join(" "));
  }
}
