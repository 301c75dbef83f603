/** Downloads the runtime that the site ships and starts Python on it, inside a worker. */

import { onStdlibLayer, unpackLayer } from "./layers.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */
/** @typedef {keyof typeof RUNTIME.files} Part */

const FOLDER = new URL(/* @vite-ignore */ "../runtime/", import.meta.url).href;
const PYODIDE = `${FOLDER}${RUNTIME.pyodide}/`;

/**
 * Fetches parts side by side, unzipping each as it arrives.
 * @param {Part[]} parts
 * @param {(fraction: number) => void} onProgress
 */
function download(parts, onProgress) {
  const total = parts.reduce((sum, part) => sum + RUNTIME.files[part].size, 0);
  let received = 0;
  return parts.map(async (part) => {
    const response = await fetch(FOLDER + RUNTIME.files[part].name);
    if (!response.ok || !response.body) {
      throw new Error(`the server answered ${response.status} for ${RUNTIME.files[part].name}`);
    }
    const counter = new TransformStream({
      transform(chunk, controller) {
        received += chunk.byteLength;
        onProgress(received / total);
        controller.enqueue(chunk);
      },
    });
    const body = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  });
}

/** @param {Promise<Response>} response */
const bytesOf = async (response) => (await response).arrayBuffer();

/**
 * Starts the trimmed core: enough of the standard library and NumPy for the lessons.
 * @param {(fraction: number) => void} onProgress
 */
export const startCore = (onProgress) => startOn(["stdlib"], ["numpy", "lessons"], onProgress);

/**
 * Starts with everything in place, so that even the first modules have docstrings and source.
 * @param {(fraction: number) => void} onProgress
 * @param {import("pyodide").PyodideConfig} options
 */
export const startFull = (onProgress, options) =>
  startOn(["documented", "extras"], ["library"], onProgress, options);

/**
 * @param {Part[]} first  The layers that Python needs in order to start.
 * @param {Part[]} later
 * @param {(fraction: number) => void} onProgress
 * @param {import("pyodide").PyodideConfig} [options]
 * @returns {Promise<Pyodide>}
 */
async function startOn(first, later, onProgress, options = {}) {
  const [wasm, ...rest] = download(["interpreter", ...first, ...later], onProgress);
  const layers = rest.map(bytesOf);
  const scripts = ["pyodide.mjs", "pyodide.asm.mjs"].map(
    (name) => import(/* @vite-ignore */ PYODIDE + name),
  );

  // Pyodide fetches two files itself and, if the interpreter can't be instantiated, only logs it
  // and waits forever. So we answer its fetches, and listen in on the instantiation.
  const { fetch } = globalThis;
  globalThis.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : new Response());
  const { instantiateStreaming } = WebAssembly;
  const failure = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiateStreaming(...given);
      instance.catch(reject);
      return instance;
    };
  });

  const start = async () => {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts);
    return loadPyodide({
      indexURL: PYODIDE,
      createPyodideModule,
      lockFileContents: { info: RUNTIME.lockInfo, packages: {} },
      ...onStdlibLayer(...layers.slice(0, first.length)),
      ...options,
    });
  };
  const [pyodide] = await Promise.race([
    Promise.all([start(), ...layers, wasm]),
    /** @type {Promise<never>} */ (failure),
  ]);
  globalThis.fetch = fetch;
  for (const layer of layers.slice(first.length)) unpackLayer(pyodide.FS, await layer);
  return pyodide;
}

/**
 * Adds everything else: the standard library, NumPy and our own package whole, and the other wheels.
 * @param {Pyodide} pyodide
 * @param {(fraction: number) => void} onProgress
 */
export async function addExtras(pyodide, onProgress) {
  const layers = await Promise.all(download(["extras", "library"], onProgress).map(bytesOf));
  for (const layer of layers) unpackLayer(pyodide.FS, layer);
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}
