/** `{{embed-builder}}`: the builder's fixed parts, with every figure's declaration inside. */

import { h, json } from "../../src/draw/nodes.js";
import { shownMarkup } from "../../src/teach/embed-options.js";
import { button } from "../../src/ui/button.js";
import { controlsMarkup } from "../../src/ui/controls.js";
import { selectableText } from "../../src/ui/dialog.js";
import { EMBED_HEIGHT } from "../../src/ui/links.js";

/** @typedef {import("../../src/draw/nodes.js").Child} Child */

const THEMES = { "": "As the reader’s system", light: "Light", dark: "Dark" };

/** @type {(name: string, label: string, tag: string, props: object, ...content: Child[]) => Child} */
const field = (name, label, tag, props, ...content) =>
  h("div", { class: `builder-field builder-${name}` }, [
    h("label", { for: `builder-${name}` }, label),
    h(tag, { id: `builder-${name}`, name, autocomplete: "off", ...props }, content),
  ]);

/** @type {(argument: string, context: import("../pages.js").BlockContext) => unknown} */
export default function embedBuilder(_, { pages, call }) {
  const lessons = pages.filter(({ lesson }) => lesson);
  /** @type {Record<string, Declaration>} */
  const declarations = Object.fromEntries(
    lessons
      .flatMap(({ figures }) => figures)
      .map((name) => [name, call("figures:declare", { name }).result]),
  );
  const choices = lessons.map(({ lesson, title, figures }) =>
    h(
      "optgroup",
      { label: `${lesson}. ${title}` },
      figures.map((name) => h("option", { value: name }, declarations[name].title)),
    ),
  );
  const themes = Object.entries(THEMES).map(([value, words]) => h("option", { value }, words));
  const height = { type: "number", min: 300, max: 2000, step: 10, value: EMBED_HEIGHT };
  // The page draws these again. They are here so that nothing shifts when it does.
  const [first] = Object.values(declarations);
  return [
    h("nn-embed-builder", { class: "wide", role: "group", "aria-label": "Embed builder" }, [
      h("div", { class: "builder-top" }, [
        field("figure", "Figure", "select", {}, choices),
        field("theme", "Theme", "select", {}, themes),
        field("height", "Height in pixels", "input", height),
      ]),
      h(
        "div",
        {},
        h("h3", {}, "Opening settings"),
        h(
          "div",
          { class: "builder-settings" },
          controlsMarkup(first.parameters, "builder-setting"),
        ),
      ),
      h("div", { class: "builder-preview", style: `height: ${height.value}px` }),
      h("div", { class: "builder-shown" }, shownMarkup(first)),
      h("div", { class: "builder-code" }, [
        selectableText("Embed code", ""),
        button("copy-code", "Copy the code", { class: "primary" }),
        button("copy-address", "Copy the address"),
      ]),
      json(declarations),
    ]),
    h("div", { class: "builder-stand-in" }, [
      h("p", {}, "Put any of these addresses, under the site’s own, in an iframe:"),
      h(
        "ul",
        {},
        Object.values(declarations).map(({ name, title }) =>
          h("li", {}, h("a", { href: `../embed/${name}/` }, `embed/${name}/`), `: ${title}`),
        ),
      ),
    ]),
  ];
}
