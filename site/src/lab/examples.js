/** Tables that the site itself carries: the examples, and a class's own. A link opens one. */

import { h } from "../draw/nodes.js";

/** @type {(example: {file: string, title: string, summary?: string, credit?: string}) => import("../draw/nodes.js").Node} */
export const exampleCard = ({ file, title, summary = "A table for your class.", credit }) =>
  h("li", {}, [
    h("a", { href: `./?${new URLSearchParams({ table: file })}` }, title),
    h("p", {}, summary),
    credit && h("small", { "data-credit": file }, `Data: ${credit}`),
  ]);

/** @returns {Promise<{file: string, title: string}[]>} */
export const listClassTables = () =>
  fetch("class-tables.json")
    .then((response) => response.json())
    .catch(() => []);

/** @param {string} link */
export function creditFor(link) {
  const file = CSS.escape(new URLSearchParams(link).get("table") ?? "");
  return document.querySelector(`[data-credit="${file}"]`)?.textContent ?? "";
}

const LINK_KEYS = ["table", "target"];

/** What a query string says of the lab, in one spelling. Empty if it names no table. */
export function readLink(/** @type {string} */ search) {
  const given = new URLSearchParams(search);
  const keys = given.has("table") ? LINK_KEYS.filter((key) => given.has(key)) : [];
  return String(new URLSearchParams(keys.map((key) => [key, given.get(key) ?? ""])));
}

/** @param {string} link  As `readLink` gives it. */
export function showInAddress(link) {
  const url = new URL(location.href);
  for (const key of LINK_KEYS) url.searchParams.delete(key);
  for (const [key, value] of new URLSearchParams(link)) url.searchParams.set(key, value);
  try {
    history.replaceState(history.state, "", url);
  } catch {
    // Some browsers forbid this in a sandboxed frame.
  }
}

/** @param {string} name */
export async function fetchTable(name) {
  const absent = new Error(`This site has no table called “${name}”. Check the link.`);
  if (!/^[\w-]+\.\w+$/.test(name)) throw absent;
  const response = await fetch(`tables/${name}`).catch(() => {
    throw new Error(`The table “${name}” could not be fetched. Check the connection.`);
  });
  // Some hosts answer every unknown address with their home page.
  if (!response.ok || response.headers.get("Content-Type")?.includes("html")) throw absent;
  return new File([await response.blob()], name);
}
