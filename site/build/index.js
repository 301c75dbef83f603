/**
 * node index.js EMPTY_FOLDER [NETLIFY_TOML] builds the site. scripts/build.py prepares for this
 * and runs it.
 */

import { join, resolve } from "node:path";
import figure from "./blocks/figure.js";
import { buildBundle } from "./bundle.js";
import { digest, digestOfFolder, PROJECT, write } from "./files.js";
import { buildFonts } from "./fonts.js";
import { embedPage, sitePage } from "./layout.js";
import { buildLicenses } from "./licenses.js";
import { buildIcons, buildServiceWorker } from "./offline.js";
import { readPackageIndex } from "./packages.js";
import { readPages, renderContent } from "./pages.js";
import { startShippedPython } from "./python.js";
import { buildRuntime } from "./runtime.js";

const out = resolve(process.argv[2]);
const packageIndex = await readPackageIndex(process.argv[3] ?? join(PROJECT, "netlify.toml"));
const bundle = await buildBundle(out, await buildRuntime(out), packageIndex);
const { call } = await startShippedPython(out);

const pages = readPages();
const contents = [];
for (const page of pages) contents.push(await renderContent({ page, pages, out, call }));

const fonts = await buildFonts(out, contents.join(""));
const assets = { bundle, fonts, buildId: digest(digestOfFolder(out), ...contents) };
for (const [i, page] of pages.entries()) {
  write(join(out, page.path, "index.html"), sitePage(page, pages, contents[i], assets));
  for (const name of page.lesson ? page.figures : []) {
    const embed = await figure(name, { page, pages, out, call }, true);
    const html = embedPage(name, embed.props["aria-label"], embed, assets);
    write(join(out, "embed", name, "index.html"), html);
  }
}

buildLicenses(out);
await buildIcons(out);
await buildServiceWorker(out, assets.buildId);
