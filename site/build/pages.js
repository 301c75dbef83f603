/** Turns the Markdown files in lessons/ into pages. */

import { join } from "node:path";
import { tex } from "@mdit/plugin-tex";
import MarkdownIt from "markdown-it";
import temml from "temml";
import { unbroken } from "../src/draw/format.js";
import { toMarkup } from "../src/draw/nodes.js";
import { filesUnder, readText, SITE } from "./files.js";

/**
 * @typedef {object} Page
 * @property {string} path  "" for the home page, or such as "knn/".
 * @property {string} root  The way from this page to the home page.
 * @property {string} title
 * @property {string} summary
 * @property {number} [lesson]  Its place in the course.
 * @property {string} [nav]  Its name in the site's header, if it has one there.
 * @property {string[]} figures
 * @property {string} markdown
 *
 * @typedef {object} BlockContext  What a module in blocks/ gets, after its argument.
 * @property {Page} page
 * @property {Page[]} pages
 * @property {string} out  The site's folder, for a block that adds files.
 * @property {Awaited<ReturnType<typeof import("./python.js").startShippedPython>>["call"]} call
 */

/** A line such as `{{figure knn}}` is drawn by the module of that name in blocks/. */
const BLOCK = /^\{\{([\w-]+) ?(.*)\}\}$/gm;

/** `\neighbor{...}` gives part of a formula the color of that role. */
const ROLE_MACROS = Object.fromEntries(
  ["data", "neighbor", "estimate", "sampled", "truth", "negative"].map((role) => [
    `\\${role}`,
    `\\class{${role}}{#1}`,
  ]),
);

const markdown = new MarkdownIt({ html: true, typographer: true }).use(tex, {
  render(/** @type {string} */ source, /** @type {boolean} */ displayMode) {
    const options = { displayMode, throwOnError: true, trust: true, macros: { ...ROLE_MACROS } };
    const math = temml.renderToString(source, options);
    return displayMode ? `<div class="formula">${math}</div>\n` : math;
  },
});

markdown.renderer.rules.text = (tokens, i) =>
  unbroken(markdown.utils.escapeHtml(tokens[i].content));

/** A browser would otherwise wrap a line between a short formula and the comma after it. */
const render = (/** @type {string} */ text) =>
  markdown
    .render(text)
    .replace(/<math(?:(?!<math).)*?<\/math>[.,;:)]*/g, (math) =>
      math.endsWith(">") ? math : `<span class="unbroken">${math}</span>`,
    );

/** @returns {Page[]} Lessons first, in order. */
export function readPages() {
  const folder = join(SITE, "lessons");
  const pages = filesUnder(folder).map((file) => {
    const [, header, ...body] = readText(folder, file).split(/^---\r?\n/m);
    const fields = Object.fromEntries(
      [...header.matchAll(/^(\w+): (.*)$/gm)].map(([, key, value]) => [key, value]),
    );
    const text = body.join("---\n");
    const isHome = file === "index.md";
    return {
      path: isHome ? "" : file.replace(/\.md$/, "/"),
      root: isHome ? "./" : "../",
      title: fields.title,
      summary: fields.summary,
      lesson: fields.lesson ? Number(fields.lesson) : undefined,
      nav: fields.nav,
      figures: [...text.matchAll(BLOCK)].filter((m) => m[1] === "figure").map((m) => m[2]),
      markdown: text,
    };
  });
  return pages.sort((a, b) => (a.lesson ?? pages.length) - (b.lesson ?? pages.length));
}

/** @param {BlockContext} context */
export async function renderContent(context) {
  // Splitting on BLOCK gives text, a block's name, its argument, text, and so on.
  const parts = context.page.markdown.split(BLOCK);
  let html = render(parts[0]);
  for (let i = 1; i < parts.length; i += 3) {
    const { default: block } = await import(`./blocks/${parts[i]}.js`);
    html += toMarkup(await block(parts[i + 1], context)) + render(parts[i + 2]);
  }
  return html;
}
