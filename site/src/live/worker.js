/** The worker that runs the reader's code, apart from the figures'. session.js is its other end. */

import { startFull } from "../engine/runtime.js";
import { guardNetwork, install } from "./network.js";
import { Printer } from "./printer.js";

/** @param {unknown} error */
const reportDeath = (error) =>
  postMessage({ died: error instanceof Error ? error.message : String(error) });

const printer = new Printer((printed) => postMessage({ printed }));

/** @type {((allowed: boolean) => void) | undefined} */
let answer;

/** @type {(request: import("./session.js").Request) => Promise<boolean>} */
const ask = (request) =>
  new Promise((resolve) => {
    answer = resolve;
    postMessage({ ask: request });
  });

async function start() {
  const pyodide = await startFull((loading) => postMessage({ loading }), {
    lockFileContents: { info: RUNTIME.lockInfo, packages: PACKAGE_INDEX.packages },
    packageBaseUrl: PACKAGE_INDEX.url,
  });
  pyodide.setStdout({ write: printer.writer("output") });
  pyodide.setStderr({ write: printer.writer("error") });
  pyodide.runPython(`
    import sys
    sys.stdout.reconfigure(line_buffering=True)
  `);
  guardNetwork();
  const { loadPackage } = pyodide;
  // Installs take turns, so that the reader has one question at a time.
  let turn = Promise.resolve("");
  /** @param {string | string[]} names */
  const download = (names) => {
    turn = turn.catch(() => {}).then(() => install([names].flat(), ask, loadPackage));
    return turn;
  };
  pyodide.pyimport("neighborlab.live.packages").connect(pyodide, download);
  const { run } = pyodide.pyimport("neighborlab.live.runner");
  // A fatal error inside a coroutine leaves its promise pending.
  Object.assign(Reflect.get(pyodide, "_api"), { on_fatal: reportDeath });
  postMessage({ ready: true });
  return { run };
}

const started = start();
started.catch(reportDeath);

/** @param {{code: string} | {allowed: boolean}} message */
async function handle(message) {
  if ("allowed" in message) return answer?.(message.allowed);
  const { run } = await started;
  printer.reset();
  const failure = await run(message.code);
  printer.flush();
  postMessage({ finished: failure });
}

addEventListener("message", ({ data }) => handle(data).catch(reportDeath));
