/** The piece of work that is open: where it came from, and keeping it saved. */

import { fetchTable, readLink, showInAddress } from "./examples.js";
import { sourceOf } from "./intake.js";
import { newWork } from "./steps.js";
import { forgetWork, holdsWork, loadWork, saveWork } from "./store.js";

/** Each link to a table has its own slot, so following one never displaces the reader's own work. */
const slotOf = (/** @type {string} */ link) => link || "own";

export class Workspace {
  /** @type {Work | undefined} */
  work;
  /** @type {{work: Work, link: string} | undefined} What was open before, to go back to. */
  previous;
  /** Why the last thing that the reader tried came to nothing. */
  refusal = "";
  /** @type {"" | "saving" | "saved" | "blocked" | "full"} */
  storage = "";
  opening = true;
  /** A new table isn't saved over the work before it until it has proved usable. */
  onTrial = false;
  /** The open work took the place of `previous` at a stroke, as a misplaced drop would. */
  displaced = false;
  /** Whether the browser held any work when the page opened. */
  inStore = false;
  /** The query string that opened the work, or "" for the reader's own table. */
  link = "";

  /** Counts openings, so that a slow one can't overtake a later one. */
  #turn = 0;
  #writes = Promise.resolve();
  #maxBytes;
  #onChange;

  /**
   * @param {number} maxBytes
   * @param {() => void} onChange
   */
  constructor(maxBytes, onChange) {
    this.#maxBytes = maxBytes;
    this.#onChange = onChange;
  }

  /** Opens the table that a query string names, or else the reader's own, as it was left. */
  openLink(search = location.search) {
    const link = readLink(search);
    const { table: name, target = null } = Object.fromEntries(new URLSearchParams(link));
    return this.#open(link, async () => {
      this.inStore = await holdsWork().catch(() => false);
      const saved = await loadWork(slotOf(link)).catch(() => undefined);
      if (saved === "newer") {
        throw new Error("Your saved work is from a newer version of this site. Reload to get it.");
      }
      if (!link) return saved;
      // The table is fetched anew, since its owner may have changed it.
      const file = await fetchTable(name).catch((error) => (saved ? null : Promise.reject(error)));
      const table = file && (await sourceOf(file, this.#maxBytes));
      if (!saved) return table ? { ...newWork(table), target } : undefined;
      return { ...saved, table: { ...saved.table, ...table, options: saved.table.options } };
    });
  }

  /** @type {(use: import("./intake.js").Use, file: File) => Promise<void>} */
  async openFile(use, file) {
    const source = sourceOf(file, this.#maxBytes);
    if (use === "table") return this.#open("", async () => newWork(await source), true);
    return source.then((queries) => this.change({ queries }), this.refuse);
  }

  /** @param {Partial<Work>} changes */
  change(changes) {
    if (this.work) this.#show({ ...this.work, ...changes });
  }

  /** The open table has proved usable. */
  accept() {
    if (!this.onTrial) return;
    this.onTrial = false;
    this.#save();
  }

  close() {
    this.#setAside();
    this.#show(undefined);
  }

  goBack() {
    const { previous } = this;
    if (previous) this.#open(previous.link, async () => previous.work);
  }

  async forget() {
    this.#turn++;
    this.previous = undefined;
    this.inStore = false;
    this.link = "";
    showInAddress("");
    this.storage = "";
    this.work = undefined;
    this.#writes = this.#writes.then(forgetWork).catch(() => {}); // Blocked storage holds nothing.
    await this.#writes;
    this.#show(this.work);
  }

  refuse = (/** @type {Error} */ error) => {
    this.refusal = error.message;
    this.#onChange();
  };

  /** @type {(link: string, get: () => Promise<Work | undefined>, onTrial?: boolean) => Promise<void>} */
  async #open(link, get, onTrial = false) {
    const turn = ++this.#turn;
    const found = await get().catch((/** @type {Error} */ error) => error);
    if (turn !== this.#turn) return;
    this.opening = false;
    if (found instanceof Error) return this.refuse(found);
    this.displaced = Boolean(this.work);
    this.#setAside();
    if (this.previous?.work === found) this.previous = undefined;
    this.link = link;
    this.onTrial = onTrial;
    this.storage = "";
    this.#show(found);
  }

  #setAside() {
    if (this.work && !this.onTrial) this.previous = { work: this.work, link: this.link };
  }

  /** @param {Work | undefined} work */
  #show(work) {
    this.work = work;
    this.refusal = "";
    this.#save();
    this.#onChange();
  }

  #save() {
    const { work } = this;
    const link = this.link;
    if (!work || this.onTrial) return;
    if (link !== readLink(location.search)) showInAddress(link);
    if (this.storage === "" || this.storage === "saved") this.storage = "saving";
    this.#writes = this.#writes.then(async () => {
      if (this.work && this.work !== work) return; // A newer state is next in line.
      const outcome = await saveWork(slotOf(link), work).then(
        () => "saved",
        (error) => (error?.name === "QuotaExceededError" ? "full" : "blocked"),
      );
      if (this.work !== work) return;
      this.storage = /** @type {Workspace["storage"]} */ (outcome);
      this.#onChange();
    });
  }
}
