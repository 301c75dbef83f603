/** Builds what makes the site installable and usable offline: icons and the service worker. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { build } from "vite";
import { BROWSERS } from "./bundle.js";
import { digest, filesUnder, MODULES, readText, SITE, write } from "./files.js";

/** @param {string} out */
export async function buildIcons(out) {
  await initWasm(readFileSync(join(MODULES, "@resvg/resvg-wasm/index_bg.wasm")));
  for (const value of [192, 512]) {
    const icon = new Resvg(readText(out, "icon.svg"), { fitTo: { mode: "width", value } });
    write(join(out, `icon-${value}.png`), icon.render().asPng());
  }
}

/**
 * Writes sw.js. Its first line lists every other file, so this step comes last.
 * @param {string} out
 * @param {string} buildId  What each page of this build says in its `build` meta tag.
 */
export async function buildServiceWorker(out, buildId) {
  const files = filesUnder(out).map((url) => ({
    url,
    // A file named for its content needs no revision, and may then come from the HTTP cache.
    revision: /^(assets|runtime)\//.test(url) ? null : digest(readFileSync(join(out, url))),
  }));
  await build({
    configFile: false,
    root: SITE,
    publicDir: false,
    logLevel: "warn",
    define: { "process.env.NODE_ENV": '"production"' },
    build: {
      outDir: out,
      emptyOutDir: false,
      target: BROWSERS,
      lib: { entry: "src/offline/sw.js", name: "sw", formats: ["iife"], fileName: () => "sw.js" },
    },
  });
  const list = `const OFFLINE = ${JSON.stringify({ buildId, files })};`;
  write(join(out, "sw.js"), `${list}\n${readText(out, "sw.js")}`);
}
