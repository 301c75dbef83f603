/** Builds runtime/: Pyodide, and the layers of Python files that src/engine/runtime.js loads. */

import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide, version } from "pyodide";
import {
  cached,
  digest,
  digestOfFolder,
  MODULES,
  PROJECT,
  readText,
  SITE,
  WHEELS,
  write,
} from "./files.js";

const STOCK = join(MODULES, "pyodide");
const SOURCE = join(PROJECT, "py");
const PACKER = readText(SITE, "build", "pack_layers.py");

async function startPacker() {
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/wheels", WHEELS);
  pyodide.mountNodeFS("/source", SOURCE);
  pyodide.runPython(PACKER);
  return pyodide;
}

/**
 * @param {string} out  The site's folder.
 * @returns {Promise<typeof RUNTIME>}
 */
export async function buildRuntime(out) {
  const folder = join(out, "runtime");
  const pinned = digest(version, PACKER, readText(PROJECT, "requirements", "browser.txt"));
  const library = digest(pinned, digestOfFolder(SOURCE, /\.py$/));

  /** @type {ReturnType<typeof startPacker> | undefined} */
  let starting;
  const packer = () => {
    starting ??= startPacker();
    return starting;
  };
  const trace = async () => (await packer()).globals.get("trace_core")();
  const core = String(await cached(`core-${library}.txt`, trace));

  /** @param {string} layer */
  const packLayer = async (layer) => {
    const pyodide = await packer();
    pyodide.globals.get("pack")(layer, core, "/tmp/layer.tar");
    return pyodide.FS.readFile("/tmp/layer.tar");
  };

  /**
   * A part is named for its inputs, so a deploy that leaves them alone leaves readers' caches valid.
   * It is gzipped here because hosts differ in what they compress, and isn't named .gz because some
   * would then unzip it on the way.
   * @type {(part: string, inputs: string, make?: typeof packLayer) => Promise<RuntimeFile>}
   */
  const ship = async (part, inputs, make = packLayer) => {
    const name = `${part}-${inputs}.pack`;
    const content = await cached(name, async () => gzipSync(await make(part), { level: 9 }));
    write(join(folder, name), content);
    return { name, size: content.length };
  };

  const pyodide = `pyodide-${version}`;
  mkdirSync(join(folder, pyodide), { recursive: true });
  for (const name of ["pyodide.mjs", "pyodide.asm.mjs"]) {
    copyFileSync(join(STOCK, name), join(folder, pyodide, name));
  }
  /** @param {RegExp} kind */
  const coreFiles = (kind) => digest(pinned, ...core.split("\n").filter((file) => kind.test(file)));
  const interpreter = async () => readFileSync(join(STOCK, "pyodide.asm.wasm"));
  return {
    pyodide,
    lockInfo: JSON.parse(readText(STOCK, "pyodide-lock.json")).info,
    files: {
      interpreter: await ship("interpreter", version, interpreter),
      stdlib: await ship("stdlib", coreFiles(/^\/lib/)),
      numpy: await ship("numpy", coreFiles(/^\/wheels/)),
      lessons: await ship("lessons", library),
      library: await ship("library", library),
      documented: await ship("documented", coreFiles(/./)),
      extras: await ship("extras", coreFiles(/\.so$/)),
    },
  };
}
