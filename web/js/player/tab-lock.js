// Lets the tabs of one browser do something in turn.

/**
 * @template Result
 * @param {string} name
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function oneTabAtATime(name, work) {
  /** @type {Promise<Result> | undefined} */
  let result;
  const begin = () => (result = work());
  // A browser that blocks storage refuses the lock too, and the work must still be done.
  try {
    // Web Locks are missing on a page served without HTTPS, as on a home network.
    await (navigator.locks ? navigator.locks.request(name, begin) : inTransaction(name, begin));
  } catch {
    // A failure of the work itself is in `result`.
  }
  return result ?? work();
}

/**
 * IndexedDB runs one writing transaction at a time, and keeps it open while it has a request.
 * @param {string} name
 * @param {() => Promise<unknown>} work
 */
function inTransaction(name, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(name);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(name, "readwrite");
      transaction.oncomplete = transaction.onabort = resolve;
      opening.result.close();
      const store = transaction.objectStore(name);
      let done = false;
      const finish = () => (done = true);
      const stayOpen = () => done || (store.count().onsuccess = stayOpen);
      store.count().onsuccess = () => (work().then(finish, finish), stayOpen());
    };
  });
}
