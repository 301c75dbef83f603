/** `{{lessons}}`: the path through the course. */

import { h } from "../../src/draw/nodes.js";

/** @type {(argument: string, context: import("../pages.js").BlockContext) => unknown} */
export default (_, { page, pages }) =>
  h(
    "ol",
    { class: "lesson-path" },
    pages
      .filter(({ lesson }) => lesson)
      .map(({ path, title, summary }) =>
        h("li", {}, h("a", { href: page.root + path }, title), h("p", {}, summary)),
      ),
  );
