/**
 * Keeps Python's results in step with the work. A step runs once those that it needs are fresh, and
 * again whenever its keywords or their results change. So one rule covers a new choice, a reload,
 * a canceled job and a dead worker.
 */

import { python } from "../engine/client.js";

/**
 * @typedef {object} Step
 * @property {string} label  What the page says while it runs.
 * @property {string[]} needs
 * @property {(work: Work, results: Results) => Call | null} call  Null if there is nothing to do.
 * @property {boolean} [resets]  Later results mean nothing once this step runs again.
 *
 * @typedef {{name: string, keywords?: object, file?: Source}} Call  A function in session.py.
 * @typedef {{label: string, key: string, canceler: AbortController, progress?: number, file?: Source}} Job
 */

/** A file is read in one piece, and the largest can keep a slow device silent for minutes. */
const READING_PATIENCE_MS = 600_000;
/** Past this size, starting Python again is quicker than waiting for an unwanted file to be read. */
const LONG_READ_BYTES = 2_000_000;

/** @type {(name: string, keywords?: object, options?: import("../engine/client.js").CallOptions) => Promise<any>} */
export const callSession = (name, keywords = {}, options = {}) =>
  python.call(`browser.lab.session:${name}`, keywords, { extras: true, ...options });

export class Pipeline {
  /** @type {Results} The latest of each step, which may be stale. */
  results = {};
  /** True from a cancellation until `resume`. */
  paused = false;

  /** @type {Work | undefined} */
  #work;
  /** @type {Map<string, Job>} */
  #jobs = new Map();
  /** @type {Map<string, {key: string, run: number, problem: string}>} What the worker holds. */
  #done = new Map();
  /** @type {Set<string>} */
  #fresh = new Set();
  #runs = 0;
  #steps;
  #onChange;

  /**
   * @param {Record<string, Step>} steps  Each after those that it needs.
   * @param {() => void} onChange
   */
  constructor(steps, onChange) {
    this.#steps = steps;
    this.#onChange = onChange;
    python.addEventListener("change", () => {
      if (python.state !== "ready") for (const held of [this.#done, this.#jobs]) held.clear();
      this.#advance();
    });
  }

  /** @param {Work | undefined} work */
  follow(work) {
    if (work?.table.id !== this.#work?.table.id) {
      this.#stop();
      this.results = {};
      this.#done.clear();
    }
    this.#work = work;
    this.resume();
  }

  resume() {
    this.paused = false;
    python.start();
    this.#advance();
  }

  cancel() {
    this.#stop();
    this.#advance();
  }

  /**
   * Runs a call that no step rests on, with progress. Gives nothing if it is canceled.
   * @type {(label: string, name: string, keywords: object) => Promise<any>}
   */
  async aside(label, name, keywords) {
    if (this.#jobs.has(name)) return;
    const result = await this.#perform(name, label, { name, keywords }, "");
    this.#advance();
    if (result?.failed) throw new Error(result.problem);
    return result;
  }

  /** Whether a step has ended, well or badly, on the work as it now stands. */
  isFresh = (/** @type {string} */ name) => this.#fresh.has(name);

  problem = (/** @type {string} */ name) =>
    (this.isFresh(name) && this.#done.get(name)?.problem) || "";

  succeeded = (/** @type {string} */ name) => this.isFresh(name) && !this.problem(name);

  /** The oldest job that is under way. */
  get running() {
    return [...this.#jobs.values()].at(0);
  }

  #stop() {
    const jobs = [...this.#jobs.values()];
    this.paused = true;
    this.#jobs.clear();
    for (const { canceler } of jobs) canceler.abort();
    if (jobs.some(({ file }) => file && file.bytes.length > LONG_READ_BYTES)) python.restart();
  }

  #advance() {
    this.#fresh.clear();
    for (const [name, { needs, call }] of Object.entries(this.#steps)) {
      const wanted = needs.every(this.succeeded) && this.#work && call(this.#work, this.results);
      const key = wanted ? this.#keyOf(needs, wanted) : "";
      if (key && this.#done.get(name)?.key === key) this.#fresh.add(name);

      const job = this.#jobs.get(name);
      // A quick job may end even if it is out of date, or a drag would show nothing until it rests.
      const mayEnd = key && job?.progress === undefined;
      if (job && job.key !== key && !mayEnd) {
        job.canceler.abort();
        this.#jobs.delete(name);
      }
      const idle = !this.paused && python.state === "ready" && !this.#jobs.has(name);
      if (wanted && idle && !this.isFresh(name)) this.#run(name, wanted, key);
    }
    this.#onChange();
  }

  /** @type {(needs: string[], call: Call) => string} */
  #keyOf(needs, { name, keywords, file }) {
    const runs = needs.map((need) => this.#done.get(need)?.run);
    return JSON.stringify([runs, name, keywords, file?.id]);
  }

  /** @type {(name: string, call: Call, key: string) => Promise<void>} */
  async #run(name, call, key) {
    const { label, resets } = this.#steps[name];
    this.#done.delete(name);
    if (resets) this.#dropResultsAfter(name);
    const result = await this.#perform(name, label, call, key);
    if (!result) return;
    if (result.failed) delete this.results[name];
    else this.results[name] = result;
    this.#done.set(name, { key, run: ++this.#runs, problem: result.problem ?? "" });
    this.#advance();
  }

  /** @type {(name: string, label: string, call: Call, key: string) => Promise<any>} */
  async #perform(name, label, { name: target, keywords, file }, key) {
    /** @type {Job} */
    const job = { label, key, canceler: new AbortController(), file };
    this.#jobs.set(name, job);
    const result = await callSession(target, keywords, {
      data: file?.bytes,
      signal: job.canceler.signal,
      patience: file && READING_PATIENCE_MS,
      onProgress: (progress) => {
        job.progress = progress;
        this.#advance();
      },
    }).catch((error) => ({ problem: error.message, failed: true }));
    if (this.#jobs.get(name) !== job) return;
    this.#jobs.delete(name);
    return result;
  }

  /** @param {string} name */
  #dropResultsAfter(name) {
    for (const [later, { needs }] of Object.entries(this.#steps)) {
      if (!needs.includes(name)) continue;
      delete this.results[later];
      this.#dropResultsAfter(later);
    }
  }
}
