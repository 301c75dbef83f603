/**
 * Figures' values in a URL. A key is `<figure>.<parameter>`; a bare key belongs to the page's first
 * figure. Defaults are left out.
 */

import { h, toMarkup } from "../draw/nodes.js";

/** The site's home page. Every script is built into assets/, just below it. */
export const SITE_ROOT = new URL(/* @vite-ignore */ "../", import.meta.url);

/** Enough for every figure on a phone, where the controls go under the picture. */
export const EMBED_HEIGHT = 680;

/** Keys that are not a figure's: the page's own, and those that other sites add to links. */
const PAGE_KEYS = /^(hide|theme|exercise(\..*)?|utm_.*|fbclid|gclid|ref)$/;

const figureNames = () =>
  [...document.querySelectorAll("nn-figure")].map((figure) => figure.getAttribute("figure") ?? "");

/**
 * Each figure's settings in a query string, unchecked: Python repairs them.
 * @param {string} search
 * @returns {Map<string, Values>}
 */
export function readSettings(search) {
  const names = figureNames();
  const settings = new Map();
  for (const [key, value] of new URLSearchParams(search)) {
    if (PAGE_KEYS.test(key)) continue;
    const named = names.find((name) => key.startsWith(`${name}.`));
    const parameter = named ? key.slice(named.length + 1) : key;
    const figure = named ?? names[0];
    settings.set(figure, { ...settings.get(figure), [parameter]: value });
  }
  return settings;
}

/** @type {(declaration: Declaration, values: Values, prefix?: string) => [string, string][]} */
export function linkEntries({ parameters }, values, prefix = "") {
  /** @param {Value} value */
  const written = (value) => String(typeof value === "boolean" ? Number(value) : value);
  return parameters
    .filter((parameter) => written(values[parameter.name]) !== written(parameter.default))
    .map(({ name }) => [prefix + name, written(values[name])]);
}

/** This page's address, with every figure as it now stands. */
export function pageLink() {
  const url = new URL(location.href);
  const figures = /** @type {import("../elements/figure.js").default[]} */ ([
    ...document.querySelectorAll("nn-figure"),
  ]);
  const entries = figures.flatMap(({ declaration, values }, i) =>
    linkEntries(declaration, values, i === 0 ? "" : `${declaration.name}.`),
  );
  const kept = [...url.searchParams].filter(([key]) => PAGE_KEYS.test(key));
  url.search = queryString([...entries, ...kept]);
  return url;
}

/** @param {[string, string][]} entries */
const queryString = (entries) => new URLSearchParams(entries).toString().replaceAll("%2C", ",");

let pendingWrite = 0;

/** Replaces the address after a pause: browsers limit how often, and history must not grow. */
export function rememberInAddress() {
  clearTimeout(pendingWrite);
  pendingWrite = window.setTimeout(() => {
    try {
      history.replaceState(history.state, "", pageLink());
    } catch {
      // Some browsers forbid this in a sandboxed frame. Copy link doesn't depend on it.
    }
  }, 200);
}

/** @type {(name: string, entries: [string, string][]) => URL} */
export const embedAddress = (name, entries) =>
  Object.assign(new URL(`embed/${name}/`, SITE_ROOT), { search: queryString(entries) });

/**
 * The iframe that shows one figure, preset.
 * @param {Declaration} declaration
 * @param {[string, string][]} entries  Values, and perhaps `hide` and `theme`.
 * @param {number} [height]
 */
export function embedCode({ name, title }, entries, height = EMBED_HEIGHT) {
  const src = embedAddress(name, entries);
  const attributes = { src, title, width: "100%", height, loading: "lazy", style: "border: 0" };
  return toMarkup(h("iframe", { ...attributes, allow: "fullscreen; clipboard-write" }));
}
