/**
 * The reader's edits of one figure's code, kept in this browser.
 *
 * Stored under "neighborlab.code.<figure>" as {version: 1, shown, edits}. `edits` maps numbers from
 * 1 to code, and `shown` is one of them, or 0 for the figure's own code.
 *
 * @typedef {{version: 1, shown: number, edits: Record<number, string>}} Stored
 */

export class Edits {
  /** False while there is an edit that storage has refused. */
  saved = true;

  #key;
  /** @type {Stored} */
  #state = { version: 1, shown: 0, edits: {} };

  /** @param {string} figure */
  constructor(figure) {
    this.#key = `neighborlab.code.${figure}`;
    this.#state = this.#read() ?? this.#state;
  }

  /** The number of the edit on show, or 0. */
  get shown() {
    return this.#state.shown;
  }

  get numbers() {
    return Object.keys(this.#state.edits).map(Number);
  }

  /** @returns {string | undefined} */
  get code() {
    return this.#state.edits[this.shown];
  }

  /** @param {number} number */
  show(number) {
    this.#change((state) => {
      state.shown = number in state.edits ? number : 0;
    });
  }

  /**
   * Changes the edit on show. A change to the figure's code starts a new edit, and so does one to
   * an edit that another tab has changed, so that nothing is written over.
   * @param {string} code
   */
  write(code) {
    const { shown, code: before } = this;
    this.#change((state) => {
      const last = Math.max(0, ...Object.keys(state.edits).map(Number));
      state.shown = shown && state.edits[shown] === before ? shown : last + 1;
      state.edits[state.shown] = code;
    });
  }

  /** Deletes the edit on show, and goes back to the figure's code. */
  remove() {
    const { shown, code } = this;
    this.#change((state) => {
      if (state.edits[shown] === code) delete state.edits[shown];
      state.shown = 0;
    });
  }

  /** @param {(state: Stored) => void} apply */
  #change(apply) {
    if (this.saved) this.#state = this.#read() ?? this.#state;
    apply(this.#state);
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#state));
      this.saved = true;
    } catch {
      this.saved = this.numbers.length === 0;
    }
  }

  /** @returns {Stored | undefined} */
  #read() {
    try {
      const { version, shown, edits } = JSON.parse(localStorage.getItem(this.#key) ?? "");
      if (version !== 1 || Object.values(edits).some((code) => typeof code !== "string")) return;
      return { version, shown: shown in edits ? shown : 0, edits };
    } catch {
      // Nothing is stored, or storage is blocked.
    }
  }
}
