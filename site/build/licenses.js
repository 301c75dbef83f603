/** Gathers the licenses of everything that the site ships into licenses.txt. */

import { join } from "node:path";
import spdx from "spdx-license-list/full.js";
import { readExamples } from "./examples.js";
import { filesUnder, MODULES, PROJECT, readText, SITE, WHEELS, write } from "./files.js";

/** Pyodide's package has no license files, either for itself or for what is compiled into it. */
const IN_PYODIDE = [
  ["Pyodide, by the Pyodide contributors; source: github.com/pyodide/pyodide", "MPL-2.0"],
  ["CPython, copyright 2001 Python Software Foundation", "Python-2.0.1"],
  ["Emscripten, musl, libffi, Expat and HACL*, copyright their authors", "MIT"],
  ["LLVM's C++ and compiler runtimes", "Apache-2.0"],
  ["zlib, copyright Jean-loup Gailly and Mark Adler", "Zlib"],
  ["bzip2, copyright Julian R. Seward", "bzip2-1.0.6"],
  ["XZ Utils", "0BSD"],
  ["Zstandard, copyright Meta Platforms, Inc. and affiliates", "BSD-3-Clause"],
  ["mpdecimal, copyright Stefan Krah", "BSD-2-Clause"],
  ["SQLite", "blessing"],
];

/** @param {string} path */
const isLicense = (path) => /(^|\/)(licen[cs]e|copying|notice)[^/]*$/i.test(path);

/** @param {string} out */
export function buildLicenses(out) {
  /** @type {Record<string, {version: string, license?: string, dev?: boolean}>} */
  const locked = JSON.parse(readText(SITE, "package-lock.json")).packages;
  const bundled = Object.entries(locked)
    .filter(([path, { dev }]) => path && !dev)
    .map(([path, { version, license }]) => {
      const name = path.replace("node_modules/", "");
      const files = filesUnder(join(MODULES, name)).filter(isLicense);
      const texts = files.map((file) => readText(MODULES, name, file));
      return [`${name} ${version}`, texts.join("\n") || `License: ${license}`];
    });
  const wheels = filesUnder(WHEELS)
    .filter((path) => path.includes(".dist-info/") && isLicense(path))
    .map((path) => [path.replace(".dist-info/licenses/", ": "), readText(WHEELS, path)]);
  const sections = [
    ["Neighborlab", readText(PROJECT, "LICENSE")],
    ...readExamples().map(({ file, notice }) => [`lab/tables/${file}`, notice]),
    ...IN_PYODIDE.map(([what, license]) => [what, spdx[license].licenseText]),
    ...wheels,
    ...bundled,
  ];
  const rule = "=".repeat(78);
  const text = sections.map(([what, license]) => `${rule}\n${what}\n${rule}\n\n${license}\n`);
  write(join(out, "licenses.txt"), text.join("\n"));
}
