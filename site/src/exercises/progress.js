/** What the reader has done, kept in the browser. docs/teaching.md gives the stored format. */

const KEY = "neighborlab.progress";
const VERSION = 1;

/** @type {Record<Outcome, string>} */
export const OUTCOMES = {
  started: "Not solved yet",
  solved: "Solved",
  revealed: "Prediction missed",
  shown: "Answer shown",
};

/** @param {any} result */
const isResult = (result) =>
  typeof result?.exercise === "string" &&
  Object.hasOwn(OUTCOMES, result.outcome) &&
  Number.isInteger(result.seed) &&
  Number.isInteger(result.tries) &&
  !Number.isNaN(Date.parse(result.time));

/** Fires "change" when this tab or another changes the results. */
export class Progress extends EventTarget {
  /** @type {Result[]} Oldest first. */
  results = [];
  /** Why the results will last only as long as this page, if that is so. */
  trouble = "";

  constructor() {
    super();
    this.#read();
    const refresh = () => {
      this.#read();
      this.dispatchEvent(new Event("change"));
    };
    addEventListener("storage", refresh);
    // A page that Back restores has missed the storage events.
    addEventListener("pageshow", refresh);
  }

  /** @type {(exercise: string, seed: number) => Result | undefined} */
  find(exercise, seed) {
    return this.results.find((result) => result.exercise === exercise && result.seed === seed);
  }

  /**
   * Records a step. Once an exercise has ended, its result for that seed stands.
   * @param {string} exercise  "lesson/name"
   * @param {number} seed
   * @param {{answer?: string, outcome?: Outcome, hint?: true}} step  An answer counts as a try.
   */
  record(exercise, seed, step) {
    this.#read();
    const before = this.find(exercise, seed);
    if (before && before.outcome !== "started") return;
    const result = {
      exercise,
      seed,
      outcome: step.outcome ?? "started",
      tries: (before?.tries ?? 0) + Number(step.answer !== undefined),
      hint: step.hint ?? before?.hint ?? false,
      answer: step.answer ?? before?.answer ?? "",
      time: new Date().toISOString(),
    };
    this.results = [...this.results.filter((other) => other !== before), result];
    if (!this.trouble) this.#write();
    this.dispatchEvent(new Event("change"));
  }

  reset() {
    this.results = [];
    this.trouble = "";
    this.#use(() => localStorage.removeItem(KEY));
    this.dispatchEvent(new Event("change"));
  }

  #read() {
    if (this.trouble) return;
    const text = this.#use(() => localStorage.getItem(KEY));
    let stored;
    try {
      stored = JSON.parse(text ?? "{}");
    } catch {
      // Nothing can be saved from it, so the next result replaces it.
    }
    if (stored?.version > VERSION) {
      this.trouble = "A newer Neighborlab saved your progress, and this page won’t overwrite it.";
    } else this.results = Array.isArray(stored?.results) ? stored.results.filter(isResult) : [];
  }

  #write() {
    const text = JSON.stringify({ version: VERSION, results: this.results });
    this.#use(() => localStorage.setItem(KEY, text));
  }

  /** @type {<T>(access: () => T) => T | undefined} */
  #use(access) {
    try {
      return access();
    } catch {
      this.trouble = "This browser won’t store your progress.";
    }
  }
}
