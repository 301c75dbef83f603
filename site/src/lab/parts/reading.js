/** How a file was read, and the ways to read it otherwise. */

import { h } from "../../draw/nodes.js";
import { button } from "../../ui/button.js";
import { rowsMarkup } from "../../ui/table.js";
import { counted } from "../format.js";
import { field, listener, notice, select } from "../markup.js";

/** @typedef {import("../../draw/nodes.js").Child} Child */

/** @type {[option: string, label: string, choices: string[][]][]} */
const OPTIONS = [
  [
    "separator",
    "Separator",
    [
      [",", "Comma"],
      [";", "Semicolon"],
      ["\t", "Tab"],
      ["|", "Bar"],
      [" ", "Spaces"],
    ],
  ],
  [
    "decimal",
    "Decimal mark",
    [
      [".", "Point: 1,234.5"],
      [",", "Comma: 1.234,5"],
    ],
  ],
  [
    "date_order",
    "Dates",
    [
      ["dmy", "Day first"],
      ["mdy", "Month first"],
    ],
  ],
  [
    "encoding",
    "Encoding",
    [
      ["utf_8", "UTF-8"],
      ["utf_16", "UTF-16"],
      ["cp1252", "Western"],
      ["cp1250", "Central European"],
      ["cp1251", "Cyrillic"],
      ["cp1253", "Greek"],
      ["cp1254", "Turkish"],
      ["cp1255", "Hebrew"],
      ["cp1256", "Arabic"],
      ["cp932", "Japanese"],
      ["cp949", "Korean"],
      ["gb18030", "Simplified Chinese"],
      ["cp950", "Traditional Chinese"],
    ],
  ],
];
const TEXT_ONLY = ["separator", "encoding"];

/** @param {Lab} lab */
export const reading = (lab) => howItWasRead(lab, "table");

/** @type {(lab: Lab, use: import("../intake.js").Use) => Child} */
export function howItWasRead({ work, results, problem, change }, use) {
  const [source, step] = [work[use], use === "table" ? "read" : "queries"];
  if (!source) return null;
  const found = results[step];
  const table = found?.columns && !problem(step) && found;
  /** @type {(option: string, value: string | number) => void} */
  const set = (option, value) => {
    // What was said of one sheet says nothing of another.
    const kept = option === "sheet" ? [] : Object.entries(source.options);
    const entries = Object.entries({ ...Object.fromEntries(kept), [option]: value });
    const options = Object.fromEntries(entries.filter(([, chosen]) => chosen !== ""));
    const anew = use === "table" && { features: null, query: [], row: null, value: null };
    change({ [use]: { ...source, options }, ...anew });
  };

  /** @type {{option: string, choices: string[][]} | undefined} */
  const question = found?.question;
  const answers = question?.choices.map(([value, meaning]) =>
    button("answer", `Read it as ${meaning}`, {
      value,
      onclick: () => set(question.option, value),
    }),
  );
  /** @type {string[]} */
  const sheets = table?.sheets ?? [];
  const size = table && `${counted(table.rows, "row")}, ${counted(table.columns.length, "column")}`;
  const strays = table?.strays > 0 && `; ${counted(table.strays, "stray cell")} made missing`;
  return [
    h("div", { role: "alert" }, notice(problem(step), answers)),
    sheets.length > 1 &&
      field(
        "Sheet",
        select(
          "sheet",
          sheets.map((name) => [name]),
          table.settings.sheet,
          (name) => set("sheet", name),
        ),
      ),
    (found || problem(step)) &&
      h("details", { class: "reading" }, [
        h("summary", {}, table ? ["How it was read: ", size, strays] : "Read it another way"),
        table && preview(table, source.name),
        h(
          "div",
          { class: "fields" },
          optionFields(source.options, sheets.length > 0, set),
          source.options.sheet &&
            !table &&
            button("any-sheet", "Leave this sheet", { onclick: () => set("sheet", "") }),
        ),
      ]),
  ];
}

/** @type {(table: PerFigure, name: string) => Child} */
function preview({ notes, columns, preview: rows }, name) {
  /** @type {{name: string, kind: string}[]} */
  const shown = columns.slice(0, (rows[0]?.length ?? 1) - 1);
  return [
    h(
      "ul",
      { class: "notes" },
      notes.map((/** @type {string} */ note) => h("li", {}, note)),
    ),
    rowsMarkup(
      `The first rows of ${name}`,
      ["Row", ...shown.map((column) => column.name)],
      [["", ...shown.map(({ kind }) => h("small", {}, kind))], ...rows],
    ),
  ];
}

/** @type {(options: Source["options"], isWorkbook: boolean, set: (option: string, value: string | number) => void) => Child} */
const optionFields = (options, isWorkbook, set) => [
  field(
    "Names in row (0: none)",
    h("input", {
      type: "number",
      name: "header",
      min: 0,
      placeholder: "Automatic",
      value: options.header ?? "",
      onchange: listener(({ value }) => set("header", value && Math.max(0, Math.round(+value)))),
    }),
  ),
  OPTIONS.filter(([option]) => !(isWorkbook && TEXT_ONLY.includes(option))).map(
    ([option, label, choices]) =>
      field(
        label,
        select(option, [["", "Automatic"], ...choices], String(options[option] ?? ""), (value) =>
          set(option, value),
        ),
      ),
  ),
];
