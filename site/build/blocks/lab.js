/** `{{lab}}`: the lab's empty frame, which src/elements/lab.js fills, and its example tables. */

import { join } from "node:path";
import { h } from "../../src/draw/nodes.js";
import { exampleCard } from "../../src/lab/examples.js";
import { button } from "../../src/ui/button.js";
import { readExamples } from "../examples.js";
import { PROJECT, readText, write } from "../files.js";

/** @typedef {import("../../src/draw/nodes.js").Child} Child */

/** @type {(name: string, props?: object) => Child} */
const part = (name, props) => h("div", { "data-part": name, ...props });

/** @type {(name: string, title: string, ...content: Child[]) => Child} */
const card = (name, title, ...content) =>
  h(
    "section",
    { class: "card", "data-card": name, "aria-labelledby": `lab-${name}`, hidden: true },
    h("h2", { id: `lab-${name}`, tabindex: -1 }, title),
    content,
  );

/** @type {(name: string, title: string) => Child} */
const picture = (name, title) =>
  h(
    "div",
    {
      id: `lab-${name}-picture`,
      class: "picture",
      "data-picture": name,
      role: "group",
      "aria-label": title,
    },
    [
      h("div", { class: "stage" }),
      h("p", { class: "visually-hidden" }),
      h("div", { class: "actions" }, [
        part(`${name}-caption`, { class: "caption" }),
        h("span", { class: "saves" }, [
          button("show-data", "Table", { "aria-label": `Table: ${title}` }),
          h("span", {}, "Save"),
          button("download-svg", "SVG", { "aria-label": `Save as SVG: ${title}` }),
          button("download-png", "PNG", { "aria-label": `Save as PNG: ${title}` }),
        ]),
      ]),
    ],
  );

/** @type {(argument: string, context: import("../pages.js").BlockContext) => Child} */
export default function lab(_, { out, page }) {
  const examples = readExamples();
  for (const { file, content } of examples) write(join(out, page.path, "tables", file), content);
  // `neighborlab export --data` lists a class's own tables here.
  write(join(out, page.path, "class-tables.json"), "[]");

  // The page refuses a larger file without opening it, so it needs the reader's limit.
  const limits = readText(PROJECT, "py", "neighborlab", "tables", "limits.py");
  const maxBytes = Number(/^MAX_BYTES = ([\d_]+)$/m.exec(limits)?.[1].replaceAll("_", ""));
  const start = h("div", { class: "start" }, [
    h("div", { class: "drop" }, [
      h("h2", { tabindex: -1 }, "Drop a table here"),
      h("p", {}, `CSV, text, Excel or OpenDocument, up to ${maxBytes / 1e6} MB`),
      h("div", { class: "buttons" }, [
        button("pick-table", "Choose a file", { class: "primary" }),
        button("paste-table", "Paste cells"),
      ]),
      h("noscript", {}, h("p", {}, "The lab needs JavaScript, which runs Python in this page.")),
    ]),
    h("h2", {}, "Or try an example"),
    h("ul", { class: "examples", "data-part": "class-tables" }),
    h("ul", { class: "examples" }, examples.map(exampleCard)),
  ]);
  return h(
    "nn-lab",
    { class: "wide", "data-state": "opening", "data-max-bytes": String(maxBytes) },
    [
      h(
        "div",
        { class: "lab-bar" },
        part("file"),
        part("status", { role: "status" }),
        part("tools"),
      ),
      part("alerts", { role: "alert" }),
      part("unsaved", { role: "status" }),
      start,
      card("table", "Choose the columns", part("columns"), part("reading")),
      card(
        "compare",
        "Compare the methods",
        part("verdict"),
        h("div", { class: "split" }, part("methods"), picture("errors", "Error curve")),
        part("method-notes"),
      ),
      card(
        "look",
        "Look at the fit",
        h("div", { class: "split fit" }, picture("fit", "The fit"), part("query")),
        h("div", { class: "split why" }, picture("residuals", "Held-out rows"), part("behind")),
      ),
      card("predict", "Predict for many rows", part("queries"), part("predictions")),
      card("save", "Save", part("save")),
      part("announcer", { class: "visually-hidden", "aria-live": "polite" }),
    ],
  );
}
