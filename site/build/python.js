/** Starts a built site's own runtime under Node, for the default frames and for tests. */

import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadPyodide, version } from "pyodide";
import { connectJobs, onStdlibLayer, unpackLayer } from "../src/engine/layers.js";
import { decode } from "../src/engine/wire.js";
import { MODULES } from "./files.js";

/**
 * @param {string} site  The built site's folder.
 * @param {string[]} [layers]  What to add to the standard library's core.
 */
export async function startShippedPython(site, layers = ["numpy", "lessons"]) {
  const runtime = join(site, "runtime");
  /** @param {string} part */
  const unzip = (part) => {
    const [name] = readdirSync(runtime).filter((file) => file.startsWith(`${part}-`));
    return new Uint8Array(gunzipSync(readFileSync(join(runtime, name))));
  };

  // Under Node, Pyodide reads its files from a folder.
  const indexURL = mkdtempSync(join(tmpdir(), "neighborlab-"));
  cpSync(join(runtime, `pyodide-${version}`), indexURL, { recursive: true });
  writeFileSync(join(indexURL, "pyodide.asm.wasm"), unzip("interpreter"));
  writeFileSync(join(indexURL, "python_stdlib.zip"), "");
  const pyodide = await loadPyodide({
    indexURL,
    lockFileURL: join(MODULES, "pyodide", "pyodide-lock.json"),
    ...onStdlibLayer(unzip("stdlib")),
  });
  rmSync(indexURL, { recursive: true });
  for (const layer of layers) unpackLayer(pyodide.FS, unzip(layer));
  const jobs = connectJobs(pyodide);

  /**
   * Runs a call to its end: the result, and the answer as the worker would send it.
   * @param {string} target  "module:function" under `neighborlab`
   * @param {object} keywords
   * @returns {{result: any, answer: ArrayBuffer}}
   */
  function call(target, keywords) {
    jobs.start(0, target, keywords);
    let answer = jobs.advance(0);
    while (jobs.isRunning(0)) answer = jobs.advance(0);
    const { result, error, trace } = decode(answer);
    if (error) throw new Error(`${target} ${JSON.stringify(keywords)}: ${trace ?? error}`);
    return { result, answer };
  }
  return { pyodide, call };
}
