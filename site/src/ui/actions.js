/** What the buttons under a figure do, by name. */

import { h } from "../draw/nodes.js";
import { copy, openDialog, selectableText } from "./dialog.js";
import { embedCode, linkEntries, pageLink } from "./links.js";
import { rowsOf, sampleAsCsv, saveFile, stageAsPng, stageAsSvg } from "./save.js";
import { rowsMarkup } from "./table.js";

/** @type {Record<string, (figure: import("../elements/figure.js").default, button: HTMLElement) => unknown>} */
export const ACTIONS = {
  "copy-link"(figure, button) {
    const link = pageLink();
    // A homework link's keys would take the recipient to an exercise, and not to this figure.
    for (const key of ["exercise", "exercise.seed"]) {
      if (link.searchParams.has(key)) link.searchParams.delete(key);
    }
    link.hash = figure === document.querySelector("nn-figure") ? "" : figure.id;
    return copy(link.href, button);
  },

  embed({ declaration, values }) {
    const code = embedCode(declaration, linkEntries(declaration, values));
    /** @param {MouseEvent} event */
    const onclick = ({ target }) => copy(code, /** @type {HTMLElement} */ (target));
    openDialog(
      "Embed this figure",
      h("p", {}, "Paste this into a course page’s HTML. The figure opens as you have set it."),
      selectableText("Embed code", code),
      h("button", { type: "button", class: "primary", onclick }, "Copy the code"),
    );
  },

  async "show-data"(figure) {
    const { description, table } = await figure.currentFrame();
    const data = rowsMarkup("Data", Object.keys(table), rowsOf(table));
    openDialog(figure.declaration.title, h("p", {}, description), data);
  },

  python: (figure, button) =>
    import("../live/panel.js").then(
      ({ togglePanel }) => togglePanel(figure, button),
      () => openDialog("Python", h("p", {}, "The editor could not be fetched. Reload the page.")),
    ),

  "full-screen": (figure) =>
    document.fullscreenElement ? document.exitFullscreen() : figure.requestFullscreen(),

  async "download-data"(figure) {
    saveFile(`${figure.id}-sample.csv`, sampleAsCsv((await figure.currentFrame()).sample));
  },

  async "download-svg"(figure) {
    await figure.currentFrame();
    saveFile(`${figure.id}.svg`, stageAsSvg(figure.stage));
  },

  async "download-png"(figure) {
    await figure.currentFrame();
    saveFile(`${figure.id}.png`, await stageAsPng(figure.stage));
  },
};
