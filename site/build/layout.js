/** The HTML around a page's content. */

import { h, markup, toMarkup } from "../src/draw/nodes.js";

/**
 * @typedef {import("./pages.js").Page} Page
 * @typedef {import("../src/draw/nodes.js").Child} Child
 * @typedef {{bundle: import("./bundle.js").Bundle, fonts: {stylesheet: string, first: string[]}, buildId: string}} Assets
 */

/**
 * @param {Pick<Page, "root" | "title" | "summary" | "figures">} page
 * @param {Assets} assets
 * @param {Child} body
 * @param {"page" | "embed"} kind
 */
function htmlDocument({ root, title, summary, figures }, { bundle, fonts, buildId }, body, kind) {
  const content = toMarkup(body);
  const elements = [...content.matchAll(/<nn-([\w-]+)/g)].map(([, name]) => name);
  const preloads = bundle.preloads([
    "src/main.js",
    ...elements.map((name) => `src/elements/${name}.js`),
    ...figures.map((name) => `src/views/${name}.js`),
  ]);
  const head = h("head", {}, [
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("meta", { name: "build", content: buildId }),
    h("meta", { name: "description", content: summary }),
    h("title", {}, `${title} · Neighborlab`),
    h("script", { src: `${root}early.js` }),
    // Fonts that arrive after the first paint would make the text jump.
    fonts.first.map((file) =>
      h("link", { rel: "preload", as: "font", crossorigin: true, href: root + file }),
    ),
    [bundle.stylesheet, fonts.stylesheet].map((file) =>
      h("link", { rel: "stylesheet", href: root + file }),
    ),
    h("script", { type: "module", src: root + bundle.script }),
    preloads.map((file) => h("link", { rel: "modulepreload", href: root + file })),
    h("link", { rel: "icon", href: `${root}icon.svg`, type: "image/svg+xml" }),
    kind === "page" && [
      h("link", { rel: "apple-touch-icon", href: `${root}icon-192.png` }),
      h("link", { rel: "manifest", href: `${root}manifest.webmanifest` }),
    ],
  ]);
  const fromFile = h("p", { class: "from-file" }, [
    "Browsers don’t run this page’s figures from a file. Serve the site: run ",
    h("code", {}, "neighborlab serve"),
    ", or ",
    h("code", {}, "python3 -m http.server"),
    " in the site’s top folder, and open the address that it prints.",
  ]);
  const page = h(
    "html",
    { lang: "en", class: kind },
    head,
    h("body", {}, fromFile, markup(content)),
  );
  return `<!doctype html>\n${toMarkup(page)}\n`;
}

/** @type {(page: Page, pages: Page[]) => Child} */
function siteHeader({ root, path }, pages) {
  const links = pages
    .filter((other) => other.nav)
    .sort((a, b) => Number(a.path === "sources/") - Number(b.path === "sources/"))
    .map((other) =>
      h("a", { href: root + other.path, "aria-current": other.path === path && "page" }, other.nav),
    );
  return h("header", { class: "site-header" }, [
    h("a", { class: "skip", href: "#content" }, "Skip to the content"),
    h("a", { class: "brand", href: root }, [
      h("img", { src: `${root}icon.svg`, alt: "", width: 24, height: 24 }),
      h("span", {}, "Neighborlab"),
    ]),
    h("nav", { "aria-label": "Site" }, h("a", { href: `${root}#lessons` }, "Lessons"), links),
    h("button", { name: "theme", type: "button", "aria-label": "Dark theme" }),
  ]);
}

/** @type {(page: Page, pages: Page[]) => Child} */
function pager({ root, lesson }, pages) {
  if (!lesson) return null;
  const previous = pages.find((other) => other.lesson === lesson - 1);
  const next =
    pages.find((other) => other.lesson === lesson + 1) ??
    pages.find((other) => other.path === "lab/");
  /** @type {(to: Page | undefined, rel: string, word: string) => Child} */
  const link = (to, rel, word) =>
    to && h("a", { href: root + to.path, rel }, h("small", {}, word), to.title);
  return h("nav", { class: "pager", "aria-label": "Lessons" }, [
    link(previous, "prev", "Previous"),
    link(next, "next", "Next"),
  ]);
}

/** @type {(page: Page, pages: Page[], content: string, assets: Assets) => string} */
export function sitePage(page, pages, content, assets) {
  const body = [
    siteHeader(page, pages),
    h("main", { id: "content", "data-page": page.path }, [
      h("h1", {}, page.lesson && h("small", {}, `Lesson ${page.lesson} `), page.title),
      markup(content),
      pager(page, pages),
    ]),
    h("footer", { class: "site-footer" }, [
      h("span", {}, "Python runs in your browser; your data stay there."),
      h("a", { href: `${page.root}licenses.txt` }, "Licenses"),
      h("span", { class: "offline-mark", role: "status" }),
    ]),
  ];
  return htmlDocument(page, assets, body, "page");
}

/** @type {(name: string, title: string, figure: Child, assets: Assets) => string} */
export function embedPage(name, title, figure, assets) {
  const page = { root: "../../", title, summary: title, figures: [name] };
  const body = h("main", {}, h("h1", { class: "visually-hidden" }, title), figure);
  return htmlDocument(page, assets, body, "embed");
}
