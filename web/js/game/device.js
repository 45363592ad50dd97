// The copies that this browser holds: in memory, in IndexedDB, and in step across its tabs.

import { storageName } from "../api/site.js";
import { knownPlayer } from "../player/session.js";
import { commonLength, unsent } from "./copy.js";

/** @typedef {import("./copy.js").Copy} Copy */

const STORE = "games";
/** Besides those with unsent commands, which always stay. */
const COPIES_KEPT = 20;
/** A browser may never answer a request to open a database. */
const OPENING_MS = 3000;

/** @type {Map<string, Copy>} */
const copies = new Map();
const events = new EventTarget();
const otherTabs = new BroadcastChannel(storageName("games"));
/** @type {IDBDatabase | null} */
let database = null;
/** Those whose last write failed. @type {Set<Copy>} */
const unwritten = new Set();

export const allCopies = () => [...copies.values()];

/** @param {Copy} copy */
export const isOwn = (copy) => copy.you.player_id === knownPlayer()?.id;

export const ownCopies = () => allCopies().filter(isOwn);

/** The player's copy of a game, by its id or one that it had before. @param {unknown} id */
export function findCopy(id) {
  const own = ownCopies();
  return (
    own.find((copy) => copy.id === id) ??
    own.find((copy) => copy.formerIds.some((former) => former === id))
  );
}

/** @param {string} key */
export const holds = (key) => copies.has(key);

/** Whether all that is unsent would survive closing the tab. */
export const keepsMoves = () => !!database && ![...unwritten].some(unsent);

/** Tells of any change to the copies or their sending. @param {() => void} listener @param {AbortSignal} [signal] */
export const onDeviceChange = (listener, signal) =>
  events.addEventListener("change", listener, { signal });

export const noteDeviceChange = () => void events.dispatchEvent(new Event("change"));

/** Call it after changing a copy. @param {Copy} copy */
export function save(copy) {
  // The fraction settles a tie between two tabs.
  copy.revision = Math.floor(copy.revision) + 1 + Math.random();
  copy.savedAt = Date.now();
  copies.set(copy.key, copy);
  otherTabs.postMessage(copy);
  write(copy);
  noteDeviceChange();
}

/** @param {Copy} copy */
export function forget(copy) {
  copies.delete(copy.key);
  unwritten.delete(copy);
  otherTabs.postMessage(copy.key);
  transact((store) => store.delete(copy.key));
}

/** Forgets what the server has and this player is unlikely to open, and all that it has of others. */
export function forgetOldCopies() {
  const sent = allCopies().filter((copy) => !unsent(copy));
  const kept = sent
    .filter((copy) => isOwn(copy) && copy.you.can_play_locally)
    .sort((a, b) => b.savedAt - a.savedAt)
    .slice(0, COPIES_KEPT);
  for (const copy of sent) if (!kept.includes(copy)) forget(copy);
}

/** @param {(store: IDBObjectStore) => void} work @returns {Promise<boolean>} whether it is stored */
function transact(work) {
  return new Promise((resolve) => {
    if (!database) return resolve(false);
    const transaction = database.transaction(STORE, "readwrite");
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
    work(transaction.objectStore(STORE));
    // Without this it would wait for the page, which may be closing.
    transaction.commit();
  }).catch(() => false);
}

/** @param {Copy} copy */
async function write(copy) {
  const stored = await transact((store) => {
    // Another tab may have written something that this one has yet to hear of.
    const before = store.get(copy.key);
    before.onsuccess = () => before.result && holds(copy.key) && merge(before.result) && save(copy);
    store.put(copy);
  });
  if (stored !== unwritten.has(copy)) return;
  if (stored) unwritten.delete(copy);
  else unwritten.add(copy);
  noteDeviceChange();
}

/**
 * Takes in another tab's version of a copy. The later one wins, but no command is lost.
 * @param {Copy} other
 * @returns {boolean} whether that changed anything here
 */
function merge(other) {
  const mine = copies.get(other.key);
  if (!mine) return !!copies.set(other.key, other);
  const [older, newer] = other.revision > mine.revision ? [mine, other] : [other, mine];
  const common = commonLength(older.commands, newer.commands);
  const extra = older.cuts < newer.cuts ? [] : older.commands.slice(common);
  const parted = extra.length > 0 && common < newer.commands.length;
  // Both tabs moved at once. The server takes one line, and the other becomes a branch.
  const line = parted && { ...structuredClone(older), key: `${older.key}.${extra[0].id}` };
  const tail = parted ? [] : extra;
  const changed = newer !== mine || tail.length > 0;
  if (changed) {
    const elapsed = Math.max(mine.elapsed, other.elapsed);
    Object.assign(mine, newer, { commands: [...newer.commands, ...tail], elapsed });
  }
  if (line && !holds(line.key)) save(line);
  if (tail.length) save(mine);
  return changed;
}

otherTabs.onmessage = ({ data }) => {
  if (typeof data === "string") copies.delete(data);
  else if (merge(data)) noteDeviceChange();
};

/** Settles once the copies are read, or it is clear that they cannot be. @type {Promise<unknown>} */
export const deviceRead = new Promise((resolve) => {
  setTimeout(resolve, OPENING_MS);
  const opening = indexedDB.open(storageName("games"), 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
  opening.onerror = resolve;
  opening.onsuccess = () => {
    database = opening.result;
    // A later release must be able to change the database while this page is open.
    database.onversionchange = database.onclose = () => {
      database?.close();
      database = null;
    };
    const reading = database.transaction(STORE).objectStore(STORE).getAll();
    reading.onerror = resolve;
    reading.onsuccess = () => {
      reading.result.forEach(merge);
      unwritten.forEach(write);
      noteDeviceChange();
      resolve(null);
    };
  };
}).catch(() => {});
