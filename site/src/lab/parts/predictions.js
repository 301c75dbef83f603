/** Predicting for a second table, and saving what the lab has found. */

import { h } from "../../draw/nodes.js";
import { button } from "../../ui/button.js";
import { rowsMarkup } from "../../ui/table.js";
import { amountsFor, interval, whole } from "../format.js";
import { notice } from "../markup.js";
import { howItWasRead } from "./reading.js";

/** @typedef {(lab: Lab) => import("../../draw/nodes.js").Child} Part */

/** @type {Part} */
export function queries(lab) {
  const source = lab.work.queries;
  return [
    h("div", { class: "intake" }, [
      source
        ? h("strong", {}, source.name)
        : h("span", {}, "Drop a second table here. Its columns are matched by name."),
      h("div", { class: "buttons" }, [
        button("pick-queries", "Choose a file"),
        button("paste-queries", "Paste cells"),
        source && button("remove-queries", "Remove"),
      ]),
    ]),
    howItWasRead(lab, "queries"),
    h("div", { role: "alert" }, notice(lab.problem("predict"))),
  ];
}

/** @type {Part} */
export function predictions({ work, results, problem }) {
  const found = results.predict;
  if (!work.queries || !found || problem("queries")) return null;
  const amount = amountsFor(results);
  const names = results.choose.features.map((/** @type {Feature} */ { name }) => name);
  const hasNotes = found.notes.some(Boolean);
  const rows = /** @type {string[][]} */ (found.cells).map((cells, i) => [
    found.rows[i],
    h("strong", { class: "estimate" }, amount(found.prediction[i])),
    interval(amount, found.mean_low[i], found.mean_high[i]),
    interval(amount, found.new_low[i], found.new_high[i]),
    ...(hasNotes ? [found.notes[i] && h("span", { class: "flag" }, found.notes[i])] : []),
    ...cells,
  ]);
  const headings = [
    "Row",
    "Prediction",
    "Mean, 95%",
    "New row, 95%",
    ...(hasNotes ? ["Note"] : []),
  ];
  const summary = found.summary.join(" ");
  return [
    rowsMarkup("Predictions", [...headings, ...names], rows),
    h("p", { class: "fine", "data-say": `The predictions are ready. ${summary}` }, [
      summary,
      found.count > rows.length &&
        ` These are the first ${rows.length} rows; the saved file has all ${whole(found.count)}.`,
    ]),
  ];
}

/** @type {Part} */
export function save({ work: { table, queries: second }, results, problem }) {
  const disabled = second
    ? Boolean(problem("queries") || problem("predict"))
    : !results.point?.behind;
  /** @type {(name: string, source: Source) => import("../../draw/nodes.js").Child} */
  const copy = (name, source) =>
    button(name, source.name, { class: "plain", "aria-label": `Save ${source.name}` });
  const typed = results.point?.row
    ? `the values of row ${results.point.row}, which is then not held out.`
    : "the values shown beside the fit.";
  const count = second && results.predict?.count;
  return h("div", { class: "saving" }, [
    h("div", {}, [
      button("download-predictions", "Save predictions", { class: "primary", disabled }),
      h("p", { class: "fine" }, [
        "A CSV file, with both intervals, for ",
        second ? `${count ? `all ${whole(count)}` : "the"} rows above.` : typed,
      ]),
    ]),
    h("div", {}, [
      button("download-script", "Save a Python script", { disabled }),
      h("p", { class: "fine" }, [
        "It gives the same numbers with the library. Run it beside ",
        copy("download-table", table),
        second && [" and ", copy("download-queries", second)],
        ".",
      ]),
    ]),
  ]);
}
