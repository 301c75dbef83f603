/** Rows of data as a table that scrolls. */

import { significant } from "../draw/format.js";
import { h } from "../draw/nodes.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @type {(label: string, names: string[], cells: Child[][]) => import("../draw/nodes.js").Node} */
export function rowsMarkup(label, names, cells) {
  const headings = names.map((heading) => h("th", { scope: "col" }, heading));
  /** @param {Child} value */
  const cell = (value) => h("td", {}, typeof value === "number" ? significant(value) : value);
  const rows = cells.map((row) => h("tr", {}, row.map(cell)));
  return h(
    "div",
    { class: "data-table", tabindex: 0, role: "region", "aria-label": label },
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
  );
}
