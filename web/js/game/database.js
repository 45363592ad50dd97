// The journal's storage: IndexedDB, and a channel that tells the other tabs to read it.

/** @typedef {import("./changes.js").Change} Change */

/** It has no base path in it, so that games are not left behind when the site moves to one. */
const NAME = "spider.journal";
const STORE = "changes";

/**
 * @param {string} name
 * @param {(opening: IDBOpenDBRequest) => void} create is called if there is no such database
 * @returns {Promise<IDBDatabase>}
 */
export const openDatabase = (name, create) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => {
      try {
        create(opening);
      } catch {
        opening.transaction?.abort();
      }
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = (event) => (event.preventDefault(), reject(opening.error));
    // A browser may never answer.
    setTimeout(reject, 3000);
  });

/** @param {IDBTransaction} transaction */
export const completion = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

/**
 * @param {import("./journal.js").Journal["summary"]} summary begins the journal anew if it was cleared
 * @param {() => void} onForeignChange
 * @returns {import("./journal.js").Store}
 */
export function openStore(summary, onForeignChange) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;
  /** @type {BroadcastChannel | undefined} */
  let otherTabs;

  async function open() {
    // A browser that blocks cookies throws here, as it does for IndexedDB.
    otherTabs ??= Object.assign(new BroadcastChannel(NAME), { onmessage: onForeignChange });
    // The numbers start at the date, so they go on rising if the browser has cleared the database.
    const database = await openDatabase(NAME, ({ result }) =>
      result.createObjectStore(STORE, { autoIncrement: true }).put(summary(), Date.now()),
    );
    database.onversionchange = () => database.close();
    return database;
  }

  /** @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => T} work */
  async function transact(mode, work) {
    const begin = async () => (await (opened ??= open())).transaction(STORE, mode);
    // The browser may have closed the database, as iOS does in the background.
    const transaction = await begin().catch(() => ((opened = undefined), begin()));
    const result = work(transaction.objectStore(STORE));
    // Without this the transaction would wait for the page, which may be closing.
    transaction.commit();
    await completion(transaction).catch((error) => ((opened = undefined), Promise.reject(error)));
    if (mode === "readwrite") otherTabs?.postMessage(null);
    return result;
  }

  return {
    append: (changes) => transact("readwrite", (store) => changes.map((each) => store.put(each))),
    async read(after) {
      const range = IDBKeyRange.lowerBound(after, true);
      const [keys, changes] = await transact("readonly", (store) => [
        store.getAllKeys(range),
        store.getAll(range),
      ]);
      return keys.result.map((key, index) => [Number(key), changes.result[index]]);
    },
    replace: (upTo, change) =>
      transact("readwrite", (store) => {
        store.put(change, upTo);
        store.delete(IDBKeyRange.upperBound(upTo, true));
      }),
  };
}
