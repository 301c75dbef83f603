/**
 * Keeps the live worker's requests to this site, but for packages that the reader has agreed to.
 * The content security policy can't wait for consent, and some hosts send no policy.
 */

const { url: INDEX, packages: PACKAGES } = PACKAGE_INDEX;
const HOST = new URL(INDEX).host;

/** The real one. Nothing else in the worker keeps it. */
const { fetch } = globalThis;

/** @type {Map<string, Blob>} Files of the index, by address, while Pyodide installs them. */
const downloaded = new Map();
/** @type {Set<string>} */
const installed = new Set();

export function guardNetwork() {
  // Python's sockets are WebSockets here, and pyodide.http has a client on XMLHttpRequest.
  for (const name of ["WebSocket", "XMLHttpRequest", "EventSource"]) {
    Reflect.deleteProperty(globalThis, name);
  }
  const site = new URL(import.meta.url).origin;
  globalThis.fetch = async (resource, options) => {
    const request = new Request(resource, options);
    const { href, origin } = new URL(request.url);
    if (downloaded.has(href)) return new Response(downloaded.get(href));
    if (origin !== site) throw new TypeError(`Code here can't reach ${origin}.`);
    return fetch(request);
  };
}

/**
 * Installs packages of the index and what they need. Answers with what went wrong, or "".
 * @param {string[]} names
 * @param {(request: import("./session.js").Request) => Promise<boolean>} ask
 * @param {import("pyodide").PyodideAPI["loadPackage"]} loadPackage
 */
export async function install(names, ask, loadPackage) {
  const needed = new Set(names);
  for (const name of needed) {
    if (!Object.hasOwn(PACKAGES, name)) return `The index at ${HOST} has no "${name}".`;
    for (const other of PACKAGES[name].depends) needed.add(other);
  }
  const packages = [...needed].filter((name) => !installed.has(name));
  if (packages.length === 0) return "";
  if (!(await ask({ packages, host: HOST }))) {
    return `You declined, so nothing was requested from ${HOST}.`;
  }

  // Left to download them, Pyodide would install a package whose dependency failed to arrive, and
  // micropip would then never try again.
  const files = await Promise.all(packages.map(download));
  const missing = packages.filter((_, i) => !files[i].content);
  if (missing.length > 0) {
    return (
      `Nothing was installed: ${missing.join(", ")} did not arrive intact from ${HOST}. ` +
      "Installing needs the network."
    );
  }
  for (const { address, content } of files) if (content) downloaded.set(address, content);
  /** @type {string[]} */
  const problems = [];
  const errorCallback = (/** @type {string} */ line) => problems.push(line);
  const loaded = await loadPackage(packages, { messageCallback() {}, errorCallback });
  for (const { name } of loaded) installed.add(name);
  for (const { address } of files) downloaded.delete(address);
  return problems.join("\n");
}

/** @param {string} name */
async function download(name) {
  const { file_name, sha256 } = PACKAGES[name];
  const address = new URL(file_name, INDEX).href;
  const digest = sha256.replace(/../g, (byte) => String.fromCharCode(Number.parseInt(byte, 16)));
  const content = await fetch(address, {
    integrity: `sha256-${btoa(digest)}`,
    credentials: "omit",
    referrerPolicy: "no-referrer",
  })
    .then((response) => response.blob())
    .catch(() => undefined);
  return { address, content };
}
