/** The index that live Python installs packages from: a folder with a pyodide-lock.json. */

import { readdirSync } from "node:fs";
import { version } from "pyodide";
import { MODULES, readText, WHEELS } from "./files.js";

const SETTING = "NEIGHBORLAB_PACKAGE_INDEX";
const PYODIDES_OWN = `https://cdn.jsdelivr.net/pyodide/v${version}/full/`;

/** @param {string} name */
const canonical = (name) => name.toLowerCase().replace(/[-_.]+/g, "-");

/**
 * The list goes into the site, so every package is pinned by its hash, and the page needs no
 * request to know what can be installed.
 * @param {string} netlifyToml  The file whose content security policy must allow the index.
 * @returns {Promise<typeof PACKAGE_INDEX>}
 */
export async function readPackageIndex(netlifyToml) {
  const url = indexAddress(process.env[SETTING] || PYODIDES_OWN);
  const policy = `connect-src 'self' ${url};`;
  if (!readText(netlifyToml).includes(policy)) {
    throw new Error(
      `The package index (${SETTING}) is ${url}, so the Content-Security-Policy in ${netlifyToml} must say: ${policy}`,
    );
  }
  /** @type {import("pyodide").Lockfile} */
  const stock = JSON.parse(readText(MODULES, "pyodide", "pyodide-lock.json"));
  const { info, packages } = url === PYODIDES_OWN ? stock : await fetchLock(url);
  if (info?.abi_version !== stock.info.abi_version) {
    throw new Error(
      `The packages at ${url} are for ABI ${info?.abi_version}; Pyodide ${version} needs ${stock.info.abi_version}.`,
    );
  }

  // Pyodide doesn't know of the wheels that we ship, and would unpack its older ones over them.
  const shipped = readdirSync(WHEELS)
    .filter((name) => name.endsWith(".dist-info"))
    .map((name) => canonical(name.split("-")[0]));
  /** @param {string} name */
  const isLacking = (name) => !shipped.includes(canonical(name));
  const entries = Object.entries(packages)
    .filter(([name]) => isLacking(name))
    .map(([key, entry]) => {
      const name = canonical(key);
      return [name, { ...entry, name, depends: entry.depends.filter(isLacking).map(canonical) }];
    });
  const stray = Object.values(packages).find(
    (p) => !new URL(p.file_name, url).href.startsWith(url),
  );
  if (stray) throw new Error(`The index at ${url} lists ${stray.file_name}, which is outside it.`);
  return { url, packages: Object.fromEntries(entries) };
}

/** @param {string} setting */
function indexAddress(setting) {
  const url = URL.canParse(setting) ? new URL(setting) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname) {
    throw new Error(`${SETTING} must be a folder's http(s) address, with no password or query.`);
  }
  return url.href.replace(/\/?$/, "/");
}

/** @type {(url: string) => Promise<import("pyodide").Lockfile>} */
async function fetchLock(url) {
  try {
    const response = await fetch(`${url}pyodide-lock.json`);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await response.json();
  } catch (cause) {
    throw new Error(`${SETTING}: ${url}pyodide-lock.json could not be read.`, { cause });
  }
}
