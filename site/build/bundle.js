/** Bundles the page's scripts and styles with Vite. */

import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { readText, SITE } from "./files.js";

/** The oldest browsers with all that the site uses; `light-dark()` came last. */
export const BROWSERS = ["chrome123", "firefox120", "safari17.5"];

/** @typedef {Awaited<ReturnType<typeof buildBundle>>} Bundle */

/**
 * @param {string} out
 * @param {typeof RUNTIME} runtime
 * @param {typeof PACKAGE_INDEX} packageIndex
 */
export async function buildBundle(out, runtime, packageIndex) {
  await build({
    configFile: false,
    root: SITE,
    base: "./",
    logLevel: "warn",
    define: { RUNTIME: JSON.stringify(runtime), PACKAGE_INDEX: JSON.stringify(packageIndex) },
    worker: { format: "es" },
    build: {
      outDir: out,
      emptyOutDir: false,
      target: BROWSERS,
      manifest: "bundle.json",
      cssCodeSplit: false,
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      chunkSizeWarningLimit: 700,
      rolldownOptions: { input: "src/main.js" },
    },
  });
  /** @type {import("vite").Manifest} */
  const manifest = JSON.parse(readText(out, "bundle.json"));
  rmSync(join(out, "bundle.json"));

  /** @type {(source: string) => string[]} */
  const filesOf = (source) => [
    manifest[source].file,
    ...(manifest[source].imports ?? []).flatMap(filesOf),
  ];
  return {
    script: manifest["src/main.js"].file,
    stylesheet: manifest["style.css"].file,
    /**
     * The files that the given modules need, so that a page can ask for them all at once.
     * A view's lazy imports count, since its first picture waits for them.
     * @param {string[]} sources
     */
    preloads(sources) {
      const present = sources.filter((source) => source in manifest);
      const lazy = present
        .filter((source) => source.startsWith("src/views/"))
        .flatMap((source) => manifest[source].dynamicImports ?? []);
      return [...new Set([...present, ...lazy].flatMap(filesOf))];
    },
  };
}
