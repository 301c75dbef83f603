/** The page's handle on its one Python worker. */

import { spawn } from "./spawn.js";
import { decode } from "./wire.js";
import workerUrl from "./worker.js?worker&url";

/**
 * @typedef {object} Message  Without `call`, it cancels the job.
 * @property {number} id
 * @property {{target: string, keywords: object, data?: Uint8Array, extras?: boolean}} [call]
 *
 * @typedef {object} CallOptions
 * @property {Uint8Array} [data]  Reaches Python as the keyword `data`, in bytes.
 * @property {boolean} [extras]  The call needs more than the lessons' trimmed runtime.
 * @property {AbortSignal} [signal]  Cancels the job after its current slice.
 * @property {(progress: any) => void} [onProgress]  Gets what the Python generator yields.
 * @property {number} [patience]  How long a call that can't be sliced may be silent, in ms.
 *
 * @typedef {object} Job
 * @property {(result: any) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {CallOptions["onProgress"]} onProgress
 * @property {number} patience
 */

/** Jobs run in short slices, so a worker that owes an answer and is silent this long is gone. */
const PATIENCE_MS = 45_000;

/** Fires "change" whenever `state` or `loaded` does. */
class Python extends EventTarget {
  /** @type {"idle" | "loading" | "ready" | "failed"} */
  state = "idle";
  /** The fraction of the current download that has arrived. */
  loaded = 0;
  /** Why the state is "failed", as a sentence for the reader. */
  failure = "";

  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, Job>} */
  #jobs = new Map();
  #lastId = 0;
  #watchdog = 0;

  /** Starts the worker, or a fresh one after a failure. */
  start() {
    if (this.#worker) return;
    this.loaded = 0;
    const name = `python-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
    try {
      this.#worker = spawn(workerUrl, name);
    } catch {
      return this.#fail("this page may not start a worker");
    }
    const worker = this.#worker;
    /** @param {string} cause */
    const fail = (cause) => this.#worker === worker && this.#fail(cause);
    worker.onerror = (event) => fail(event.message ?? "its script could not be fetched");
    worker.onmessage = ({ data }) => {
      if (data.locked) navigator.locks.request(name, () => fail("its worker was ended"));
      else if ("died" in data) fail(data.died);
      else this.#receive(data);
    };
    this.#enter("loading");
  }

  /** Replaces the worker: the only way to end a call that can't be sliced. Other jobs fail. */
  restart() {
    this.#fail("it was restarted");
    this.start();
  }

  /**
   * Calls a Python function. A ValueError rejects with its message alone.
   * @param {string} target  "module:function" under `neighborlab`
   * @param {object} keywords
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  call(target, keywords, { data, extras, signal, onProgress, patience = PATIENCE_MS } = {}) {
    this.start();
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (!this.#worker) throw new Error(this.failure);
      this.#jobs.set(id, { resolve, reject, onProgress, patience });
      this.#worker.postMessage({ id, call: { target, keywords, data, extras } });
      if (this.#jobs.size === 1 || patience > PATIENCE_MS) this.#watch();
      signal?.addEventListener("abort", () => {
        if (this.#jobs.delete(id)) this.#worker?.postMessage({ id });
        reject(signal.reason);
        this.#watch();
      });
    });
  }

  /** @param {{ready?: true, loading?: number, id: number, answer: ArrayBuffer}} message */
  #receive({ ready, loading, id, answer }) {
    if (ready) return this.#enter("ready");
    if (loading !== undefined) {
      this.loaded = loading;
      return this.#enter(this.state);
    }
    const job = this.#jobs.get(id);
    const reply = decode(answer);
    if ("progress" in reply) job?.onProgress?.(reply.progress);
    else {
      this.#jobs.delete(id);
      if (reply.trace) console.error(reply.trace);
      if ("error" in reply) job?.reject(new Error(reply.error));
      else job?.resolve(reply.result);
    }
    this.#watch();
  }

  #watch() {
    clearTimeout(this.#watchdog);
    if (this.state === "loading" || this.#jobs.size > 0) {
      const patience = Math.max(PATIENCE_MS, ...[...this.#jobs.values()].map((j) => j.patience));
      this.#watchdog = window.setTimeout(() => this.#fail("it stopped answering"), patience);
    }
  }

  /** @param {string} cause */
  #fail(cause) {
    const what = this.state === "ready" ? "Python stopped" : "Python could not load";
    this.failure = `${what}: ${cause.replace(/\.$/, "")}.`;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const job of this.#jobs.values()) job.reject(new Error(this.failure));
    this.#jobs.clear();
    this.#enter("failed");
  }

  /** @param {Python["state"]} state */
  #enter(state) {
    this.state = state;
    this.#watch();
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
