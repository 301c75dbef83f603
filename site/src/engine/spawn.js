/**
 * Starts a module worker, also from a sandboxed frame. There the origin is opaque and only a data:
 * URL may be a worker. Such a worker bypasses the offline cache, so it is used nowhere else.
 * @param {string} url
 * @param {string} [name]
 */
export function spawn(url, name) {
  const script = new URL(url, location.href).href;
  const importer = encodeURIComponent(`import ${JSON.stringify(script)}`);
  const source = self.origin === "null" ? `data:text/javascript,${importer}` : script;
  return new Worker(source, { type: "module", name });
}
