/** The page's handle on the worker that runs the reader's code. All panels share it. */

import { spawn } from "../engine/spawn.js";
import workerUrl from "./worker.js?worker&url";

/**
 * @typedef {{packages: string[], host: string}} Request
 *
 * @typedef {object} Listener  Whoever started a run.
 * @property {(fraction: number) => void} onLoading
 * @property {() => void} onRunning
 * @property {(printed: import("./printer.js").Printed) => void} onPrinted
 * @property {(request: Request) => Promise<boolean>} onAsk
 * @property {(words: string, failed: boolean) => void} onEnd
 */

/** @type {Worker | undefined} */
let worker;
let ready = false;
let loaded = 0;
/** @type {Listener | undefined} */
let running;
/** The code of the current run, which waits here while Python loads. */
let source = "";
/** Consent lasts until the page is left. */
let consented = false;

export const isBusy = () => Boolean(running);

/** Starts loading Python, unless it is there or on its way. */
export function prepare() {
  if (worker) return;
  const mine = spawn(workerUrl, "live-python");
  worker = mine;
  mine.onerror = (event) => {
    event.preventDefault();
    if (worker === mine) fail(event.message ?? "its script could not be fetched");
  };
  mine.onmessage = ({ data }) => worker === mine && receive(data, mine);
}

/**
 * Runs code, in place of any that is running.
 * @type {(code: string, listener: Listener) => void}
 */
export function run(code, listener) {
  if (running && ready) discard();
  end("Stopped.", false);
  prepare();
  running = listener;
  source = code;
  if (ready) send();
  else listener.onLoading(loaded);
}

function send() {
  worker?.postMessage({ code: source });
  running?.onRunning();
}

/**
 * Ends the worker, since interrupting Python needs a cross-origin isolation that embeds can't have.
 * @param {Listener} listener  Only its own run is stopped.
 */
export function stop(listener) {
  if (running !== listener) return;
  const wasReady = ready;
  discard();
  end("Stopped.", false);
  if (wasReady) prepare();
}

/** @type {(message: any, from: Worker) => Promise<void>} */
async function receive(message, from) {
  if ("printed" in message) running?.onPrinted(message.printed);
  else if ("loading" in message) {
    loaded = message.loading;
    running?.onLoading(loaded);
  } else if ("ready" in message) {
    ready = true;
    if (running) send();
  } else if ("ask" in message) {
    consented ||= Boolean(await running?.onAsk(message.ask));
    from.postMessage({ allowed: consented });
  } else if ("died" in message) fail(message.died);
  else if (message.finished) end(`Ended with ${message.finished}.`, true);
  else end("Finished.", false);
}

/** @param {string} cause */
function fail(cause) {
  const what = ready ? "Python crashed" : "Python could not load";
  discard();
  const lastLine = cause.trim().split("\n").at(-1)?.replace(/\.$/, "");
  end(`${what}: ${lastLine}. Run starts it again.`, true);
}

function discard() {
  worker?.terminate();
  worker = undefined;
  ready = false;
  loaded = 0;
}

/** @type {Listener["onEnd"]} */
function end(words, failed) {
  const listener = running;
  running = undefined;
  listener?.onEnd(words, failed);
}
