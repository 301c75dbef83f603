/** What the lab's buttons do, by name. */

import { h } from "../draw/nodes.js";
import { openDialog } from "../ui/dialog.js";
import { saveFile } from "../ui/save.js";
import { rowsMarkup } from "../ui/table.js";
import { whole } from "./format.js";
import { askForCells, pickFile } from "./intake.js";
import { callSession } from "./pipeline.js";

/** @typedef {import("../elements/lab.js").default} LabElement */

/** A file's name without its ending, to begin the names of what is saved from it. */
export const stemOf = (/** @type {Source} */ { name }) => name.replace(/\.\w+$/, "");

/** @type {(lab: LabElement, use: import("./intake.js").Use) => (file: File) => void} */
const taking = (lab, use) => (file) => lab.workspace.openFile(use, file);

/** @type {Record<string, (lab: LabElement, work: Work) => unknown>} */
export const ACTIONS = {
  "pick-table": (lab) => pickFile(taking(lab, "table")),
  "pick-queries": (lab) => pickFile(taking(lab, "queries")),
  "paste-table": (lab) => askForCells("table", taking(lab, "table")),
  "paste-queries": (lab) => askForCells("queries", taking(lab, "queries")),
  "remove-queries": (lab) => lab.workspace.change({ queries: null }),
  close: (lab) => lab.workspace.close(),
  back: (lab) => lab.workspace.goBack(),
  cancel: (lab) => lab.pipeline.cancel(),
  resume: (lab) => lab.pipeline.resume(),

  async forget(lab) {
    await lab.workspace.forget();
    lab.announce("Your tables and choices have been erased from this browser.");
  },

  async "list-dropped"(lab) {
    const { rows } = await callSession("dropped");
    const total = lab.pipeline.results.choose.dropped;
    openDialog(
      "Rows left out",
      total > rows.length && h("p", {}, `The first ${whole(rows.length)} of ${whole(total)}.`),
      rowsMarkup("Rows left out", ["Row", "Why"], rows),
    );
  },

  async "download-predictions"(lab, { table, queries }) {
    const text = await lab.pipeline.aside("Writing the file", "predictions_csv", {
      of_file: Boolean(queries),
    });
    const name = `${stemOf(queries ?? table)}-predictions.csv`;
    // Without the byte order mark, Excel takes UTF-8 for the local code page.
    if (text) saveFile(name, new Blob(["\ufeff", text], { type: "text/csv" }));
  },

  async "download-script"(_, { table, queries }) {
    const text = await callSession("script", {
      file: table.name,
      query_file: queries?.name ?? null,
    });
    saveFile(`${stemOf(table)}-fit.py`, new Blob([text], { type: "text/x-python" }));
  },

  "download-table": (_, { table }) => saveFile(table.name, new Blob([table.bytes])),
  "download-queries": (_, { queries }) =>
    queries && saveFile(queries.name, new Blob([queries.bytes])),
};
