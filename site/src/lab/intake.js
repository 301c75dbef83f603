/** Getting a table from the reader: dropped, picked or pasted. */

import { h } from "../draw/nodes.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";

/** @typedef {"table" | "queries"} Use */

const PASTED = { table: "pasted-table.txt", queries: "pasted-rows.txt" };

/**
 * The bytes are copied, since the file on disk may change. One past the limit is refused unread.
 * @type {(file: File, maxBytes: number) => Promise<Source>}
 */
export async function sourceOf(file, maxBytes) {
  if (file.size > maxBytes) {
    throw new Error(`“${file.name}” is larger than the limit of ${maxBytes / 1e6} MB.`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`“${file.name}” could not be opened. Is it a folder, or has it moved?`);
  });
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, name: file.name, bytes: new Uint8Array(buffer), options: {} };
}

/** @param {(file: File) => void} take */
export function pickFile(take) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  input.click();
}

/**
 * Spreadsheets put a picture of the cells beside their text, so text comes first.
 * @type {(transfer: DataTransfer | null, use: Use) => File | undefined}
 */
function pastedFile(transfer, use) {
  const text = transfer?.getData("text/plain") ?? "";
  return text.trim().includes("\n") ? new File([text], PASTED[use]) : transfer?.files[0];
}

/** @type {(use: Use, take: (file: File) => void) => void} */
export function askForCells(use, take) {
  /** @param {File} file */
  const finish = (file) => {
    dialog.close();
    take(file);
  };
  // A large paste would freeze the text box, so it goes straight to the reader.
  /** @param {ClipboardEvent} event */
  const onpaste = (event) => {
    const file = box.value === "" && pastedFile(event.clipboardData, use);
    if (!file) return;
    event.preventDefault();
    finish(file);
  };
  const onclick = () => finish(new File([box.value], PASTED[use]));
  const dialog = openDialog(
    "Paste cells",
    h("p", {}, "Copy the cells in your spreadsheet, column names included, and paste them here."),
    h("textarea", { rows: 8, wrap: "off", spellcheck: "false", "aria-label": "Cells", onpaste }),
    button("use-cells", "Use these cells", { class: "primary", onclick }),
  );
  const box = /** @type {HTMLTextAreaElement} */ (dialog.querySelector("textarea"));
  box.focus();
}

/**
 * A file dropped on the predictions' card holds rows to predict; anywhere else, it is a new table.
 * @param {HTMLElement} lab
 * @param {(use: Use, file: File) => void} take
 */
export function listenForFiles(lab, take) {
  /** @type {(event: Event) => Use} */
  const useAt = ({ target }) =>
    target instanceof Element && target.closest("[data-card=predict]") ? "queries" : "table";
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    lab.dataset.dropping = useAt(event);
  });
  document.addEventListener("dragleave", () => delete lab.dataset.dropping);
  document.addEventListener("drop", (event) => {
    delete lab.dataset.dropping;
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(useAt(event), file);
  });
  document.addEventListener("paste", (event) => {
    const use = useAt(event);
    const typing = event.target instanceof Element && event.target.closest("input, dialog");
    // A stray paste must not replace the open table.
    if (typing || (use === "table" && lab.dataset.state !== "empty")) return;
    const file = pastedFile(event.clipboardData, use);
    if (file) take(use, file);
  });
}
