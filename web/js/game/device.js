// This browser's journal and sync, joined to its storage, its network and its other tabs.

import { api, holdRequests, within } from "../api/http.js";
import { site } from "../api/site.js";
import { knownPlayer, whoAmI } from "../player/session.js";
import { recall, remember } from "../player/settings.js";
import { unsent } from "./copy.js";
import { openStore } from "./database.js";
import { Journal } from "./journal.js";
import { Sync } from "./sync.js";

/** Besides those with unsent commands, which always stay. */
const COPIES_KEPT = 20;
const CHANGES_KEPT = 500;
const MONTH_MS = 30 * 86_400_000;

const events = new EventTarget();
/** @type {import("./journal.js").Clock} */
const clock = { now: () => Date.now(), after: (delay, action) => setTimeout(action, delay) };
const store = openStore(
  () => journal.summary(),
  () => journal.refresh(),
);

/** @type {Journal} */
export const journal = new Journal({ store, clock, playerId: () => knownPlayer()?.id, onChange });
export const sync = new Sync({ journal, api, identify: whoAmI, clock, onChange });

function onChange() {
  // The tab that made a command sends it, unless that tab closes first.
  if (sync.waiting().length) sync.startLater();
  if (sync.waiting().length && sync.failing) askToKeepStorage();
  events.dispatchEvent(new Event("change"));
}

/** Tells of any change to the copies or their sending. @param {() => void} listener @param {AbortSignal} [signal] */
export const onDeviceChange = (listener, signal) =>
  events.addEventListener("change", listener, { signal });

/** Some browsers put the question to the player, so it is asked once a month at most. */
function askToKeepStorage() {
  if (journal.failing || Date.now() - recall("askedToKeep") < MONTH_MS) return;
  remember("askedToKeep", Date.now());
  navigator.storage?.persist().catch(() => {});
}

async function readDevice() {
  await journal.refresh();
  // Only an earlier release leaves this, and its copies must be in before a game is chosen.
  if (recall("game")) await importOldCopies();
}

/** Settles once the copies are read, or have taken too long. A browser may never answer. */
export const deviceRead = within(3000, readDevice());

export const importOldCopies = () =>
  import("./old-copies.js").then((old) => old.importInto(journal)).catch(() => {});

/** Waits until the server has all of a game, and gives the id that it has there. @param {string} id */
export const untilSent = (id) => deviceRead.then(() => sync.untilSent(id));

/** Tries to send every unsent move of the player's, and says whether none is left. */
export async function sendAll() {
  await deviceRead;
  await sync.start();
  return !journal.own().some(unsent);
}

/** The copies that this site holds for players other than the current one. */
export const othersCopies = () =>
  journal.copies.filter((copy) => copy.base === site.base && !journal.get(copy.key));

/** @param {import("./copy.js").Copy[]} copies @param {boolean} evenUnsent */
export const forget = (copies, evenUnsent) =>
  Promise.all(copies.map(({ key }) => journal.record({ type: "forget", key, evenUnsent })));

/** Forgets what the server has and this player is unlikely to open, and all that it has of others. */
export async function forgetOldCopies() {
  const latestFirst = journal.own().sort((a, b) => b.openedAt - a.openedAt);
  const old = [...latestFirst.slice(COPIES_KEPT), ...othersCopies()];
  await forget(
    old.filter((copy) => !unsent(copy)),
    false,
  );
  await journal.compact(CHANGES_KEPT);
}

/** Erases a player's games from this browser. Other players' unsent games stay. */
export async function wipeDevice(playerId = knownPlayer()?.id) {
  await deviceRead;
  const theirs = journal.copies.filter(({ you }) => you.player_id === playerId);
  await Promise.all([forget(theirs, true), forget(othersCopies(), !playerId)]);
  await journal.compact();
  for (const name of ["recent", "tally", "deals", "puzzles"]) remember(name, null);
}

/** From now on, no request asks about a game or the player before the server has their commands. */
export function startSyncing() {
  holdRequests(async (route, parts) => {
    if (/^\/(me\b|sessions(\/preview)?$)/.test(route)) await sendAll();
    /** @param {any} values */
    const withSentId = async (values) =>
      values?.game_id ? { ...values, game_id: await untilSent(values.game_id) } : values;
    return { ...parts, path: await withSentId(parts.path), body: await withSentId(parts.body) };
  });
  // The browser may say so before requests pass, or while one from before is still failing.
  addEventListener("online", () => [0, 200, 1000].forEach((wait) => setTimeout(sendAll, wait)));
  sendAll();
}
