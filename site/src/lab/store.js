/**
 * Saved work, in IndexedDB. docs/lab.md gives the format, which every later release must open.
 *
 * A slot holds one piece of work. Its files' bytes are records of their own, so that changing a
 * choice doesn't write a large table again.
 */

const [DATABASE, STORE] = ["neighborlab.lab", "work"];
const VERSION = 1;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Runs one transaction, which takes effect whole or not at all.
 * @type {<T>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => Promise<T>) => Promise<T>}
 */
async function transact(mode, act) {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  const transaction = database.transaction(STORE, mode);
  database.close();
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([act(transaction.objectStore(STORE)), ended]))[0];
}

/** @type {(slot: string, work: Work) => Promise<void>} */
export const saveWork = (slot, { table, queries, ...choices }) =>
  transact("readwrite", async (store) => {
    const unwritten = new Map([table, queries].flatMap((f) => (f ? [[f.id, f.bytes]] : [])));
    const keys = await resultOf(store.getAllKeys(IDBKeyRange.bound([slot], [slot, []])));
    for (const key of /** @type {string[][]} */ (keys)) {
      if (!unwritten.delete(key[1])) store.delete(key);
    }
    for (const [id, bytes] of unwritten) store.put(bytes, [slot, id]);
    /** @param {Source | null} file */
    const named = (file) => file && { id: file.id, name: file.name, options: file.options };
    store.put({ version: VERSION, table: named(table), queries: named(queries), ...choices }, slot);
  });

/** @type {(slot: string) => Promise<Work | "newer" | undefined>} */
export const loadWork = (slot) =>
  transact("readonly", async (store) => {
    const record = await resultOf(store.get(slot));
    if (!record) return undefined;
    const { version, table, queries, ...choices } = record;
    if (version > VERSION) return "newer";
    /** @param {Source | null} file */
    const filled = async (file) =>
      file && { ...file, bytes: await resultOf(store.get([slot, file.id])) };
    return { ...choices, table: await filled(table), queries: await filled(queries) };
  });

export const holdsWork = () =>
  transact("readonly", async (store) => (await resultOf(store.count())) > 0);

/** Empties every slot. */
export const forgetWork = () => transact("readwrite", (store) => resultOf(store.clear()));
