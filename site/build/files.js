/** Where things are, and small file helpers for the build. */

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = fileURLToPath(new URL("..", import.meta.url));
export const PROJECT = join(SITE, "..");
export const MODULES = join(SITE, "node_modules");
const CACHE = join(PROJECT, ".cache");
/** The WebAssembly wheels, as scripts/build.py unpacks them. */
export const WHEELS = join(CACHE, "browser");

/** @param {string[]} path */
export const readText = (...path) => readFileSync(join(...path), "utf8");

/** @type {(path: string, content: string | Uint8Array) => void} */
export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/**
 * The files under a folder, sorted, relative to it and with forward slashes.
 * @param {string} folder
 */
export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll(sep, "/"))
    .sort();

/** @param {(string | Uint8Array)[]} parts */
export const digest = (...parts) =>
  parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("hex")
    .slice(0, 12);

/** @type {(folder: string, wanted?: RegExp) => string} */
export const digestOfFolder = (folder, wanted = /./) =>
  digest(
    ...filesUnder(folder)
      .filter((name) => wanted.test(name))
      .flatMap((name) => [name, readFileSync(join(folder, name))]),
  );

/**
 * The content of a file in the cache, made first if it isn't there.
 * @param {string} name  Includes a digest of everything that the content depends on.
 * @param {() => Promise<string | Uint8Array>} make
 */
export async function cached(name, make) {
  const path = join(CACHE, "built", name);
  if (!statSync(path, { throwIfNoEntry: false })) write(path, await make());
  return readFileSync(path);
}
