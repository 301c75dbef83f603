/** The runtime ships as layers: gzipped tar files that unpack into Python's file system. */

import { parseTar } from "nanotar";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

/**
 * @param {Pyodide["FS"]} fileSystem
 * @param {ArrayBuffer | Uint8Array} tar
 */
export function unpackLayer(fileSystem, tar) {
  for (const { name, data } of parseTar(tar)) {
    fileSystem.mkdirTree(`/${name.slice(0, name.lastIndexOf("/"))}`);
    // canOwn keeps a view of the archive in place of a copy.
    const options = /** @type {{}} */ ({ canOwn: true });
    fileSystem.writeFile(`/${name}`, data ?? new Uint8Array(), options);
  }
}

/**
 * Pyodide's options for starting on our layer of the standard library. It is plain files and not
 * the stock zip, so that a later layer can add modules to its packages.
 * @param {(Promise<ArrayBuffer> | Uint8Array)[]} tars
 * @returns {import("pyodide").PyodideConfig}
 */
export const onStdlibLayer = (...tars) => ({
  env: { PYTHONPATH: "/lib/python3.14" },
  async fsInit(fileSystem) {
    for (const tar of tars) unpackLayer(fileSystem, await tar);
  },
});

/**
 * Python's end of the job protocol (py/neighborlab/browser/jobs.py), with no proxy let out.
 * @param {Pyodide} pyodide
 */
export function connectJobs(pyodide) {
  const { start, advance, is_running, cancel } = pyodide.pyimport("neighborlab.browser.jobs");
  return {
    /** @type {(id: number, target: string, keywords: object, data?: Uint8Array) => void} */
    start: (id, target, keywords, data) => start(id, target, JSON.stringify(keywords), data),
    /** @type {(id: number) => ArrayBuffer} */
    advance(id) {
      const bytes = advance(id);
      const { buffer } = bytes.toJs();
      bytes.destroy();
      return buffer;
    },
    /** @type {(id: number) => boolean} */
    isRunning: is_running,
    /** @type {(id: number) => void} */
    cancel,
  };
}
