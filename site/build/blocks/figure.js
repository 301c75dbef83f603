/** `{{figure name}}`: a figure's markup, with its declaration and its default frame inside. */

import { h, json } from "../../src/draw/nodes.js";
import { button } from "../../src/ui/button.js";
import { controlsMarkup } from "../../src/ui/controls.js";
import { readoutsMarkup } from "../../src/ui/readouts.js";

const STILL = { width: 720, height: 420 };

/**
 * @param {string} name
 * @param {import("../pages.js").BlockContext} context
 * @param {boolean} [embedded]
 */
export default async function figure(name, { call, page }, embedded = false) {
  /** @type {Declaration} */
  const declaration = call("figures:declare", { name }).result;
  const { result: frame, answer } = call("figures:render", { name, request: {} });
  /** @type {View} */
  const view = await import(`../../src/views/${name}.js`);
  const still = h(
    "svg",
    { viewBox: `0 0 ${STILL.width} ${STILL.height}`, class: "drawing", "aria-hidden": "true" },
    view.draw(frame, STILL),
  );
  const attributes = {
    id: name,
    figure: name,
    "data-state": "preview",
    role: "group",
    "aria-label": declaration.title,
  };
  return h("nn-figure", attributes, [
    h("div", { class: "figure-body" }, [
      h("div", { class: "stage" }, [
        h("noscript", {}, still),
        h("div", { class: "status", role: "status" }),
      ]),
      readoutsMarkup(declaration.readouts, frame.readouts),
      controlsMarkup(declaration.parameters, name),
      h("div", { class: "actions" }, [
        button("reset", "Reset"),
        button("copy-link", "Copy link"),
        button("embed", "Embed"),
        button("show-data", "Table"),
        button("python", "Python", { "data-name": "python", "aria-expanded": "false" }),
        button("full-screen", "Full screen"),
        h("span", { class: "saves" }, [
          h("span", {}, "Save"),
          button("download-svg", "SVG", { "aria-label": "Save as SVG" }),
          button("download-png", "PNG", { "aria-label": "Save as PNG" }),
          button("download-data", "CSV", { "aria-label": "Save the sample as CSV" }),
        ]),
        embedded && h("a", { href: `../../${page.path}`, target: "_blank" }, "Neighborlab lesson"),
      ]),
    ]),
    h("div", { class: "notes", role: "status" }),
    h("p", { class: "description" }, h("span", {}, frame.description)),
    h("p", { class: "announcer visually-hidden", "aria-live": "polite" }),
    json({ declaration, preview: Buffer.from(answer).toString("base64") }),
  ]);
}
