// Which game the play page shows: the one that its address names, the one played last, or a new one.

import { api, failedWith, ifReachable, within } from "../../api/http.js";
import { gameOf, isPlayable, snapshotOf } from "../../game/copy.js";
import { deviceRead, journal, sync } from "../../game/device.js";
import { currentGame } from "../../game/recent.js";
import { asPlayer, knownPlayer, signUp, whoAmI } from "../../player/session.js";
import { dealGame, dealHere, SERVER_MS } from "./dealing.js";

/**
 * @typedef {import("../../api/protocol.js").Snapshot} Snapshot
 * @typedef {import("../../game/recent.js").Recent} Recent
 */

/** @type {Promise<Snapshot> | null} */
let prepared = null;
/** @type {Snapshot | null} */
let handedOver = null;

/** Saves the page a request for a game that is already at hand. @param {Snapshot} snapshot */
export function handOver(snapshot) {
  handedOver = snapshot;
}

/**
 * What was taken for granted in opening a game without the server, for upkeep.js to check.
 * `missed` is the game that should have opened, but is played on the server.
 * `current` is the game that was taken to be the latest, or null if there was none.
 * @type {{player?: string, current?: Recent | null, missed?: string, touched?: boolean}}
 */
export const assumed = {};

for (const input of ["pointerdown", "keydown"])
  addEventListener(input, () => (assumed.touched = true), { capture: true });

/** Starts fetching the game. @param {(string | undefined)[]} params */
export function prepare([id]) {
  const given = handedOver;
  handedOver = null;
  assumed.player = assumed.current = assumed.missed = assumed.touched = undefined;
  prepared = deviceRead.then(() => given ?? (id ? gameById(id) : ownGame())).then(withCopy);
  // The page reports a failure when it takes the game, which may be after it has happened.
  prepared.catch(() => {});
}

export const preparedGame = () => prepared ?? ownGame();

/** @param {unknown} id */
function playableCopy(id) {
  const copy = journal.find(id);
  return copy && isPlayable(copy) ? copy : undefined;
}

/** @param {string} id */
async function gameById(id) {
  const copy = playableCopy(id);
  if (!copy) return api.get("/games/{game_id}", { path: { game_id: id } });
  assumed.player = knownPlayer()?.id;
  return snapshotOf(copy);
}

/** Puts a game on the device, if it may be played there. Failing that, it is played on the server. @param {Snapshot} snapshot */
async function withCopy(snapshot) {
  const { id, you } = snapshot;
  if (!you.can_play_locally || journal.find(id)) return snapshot;
  const identified = you.player_id === knownPlayer()?.id || whoAmI();
  await within(SERVER_MS, Promise.all([sync.download(snapshot), identified])).catch(() => {});
  return snapshot;
}

/** @returns {Promise<Snapshot>} */
async function ownGame() {
  // Each tab keeps its game through a reload, even a won one; a new tab takes up the latest.
  const inThisTab = history.state?.game;
  if (playableCopy(inThisTab)) return gameById(inThisTab);
  const player = knownPlayer();
  if (!player) return fromServer(inThisTab);
  const current = currentGame() ?? null;
  const last = playableCopy(current?.id);
  if (inThisTab || !last) {
    const answer = await ifReachable(fromServer(inThisTab), SERVER_MS);
    if (answer) return answer;
  }
  const resumed = current?.celebrated ? undefined : current?.id;
  const missed = inThisTab ?? (last ? undefined : resumed);
  Object.assign(assumed, { player: player.id, current, missed });
  return last && resumed ? snapshotOf(last) : dealHere(player);
}

/** @param {unknown} inThisTab @returns {Promise<Snapshot>} */
async function fromServer(inThisTab) {
  const seat = await seatedAt(inThisTab);
  if (seat) return seat;
  if (await signUp()) return dealGame({ newcomer: true });
  return (await playedLast()) ?? dealGame();
}

/** A game, if it still exists and is the player's to play. @param {unknown} id */
async function seatedAt(id) {
  if (typeof id !== "string") return null;
  try {
    const snapshot = await gameById(id);
    return ["owner", "partner"].includes(snapshot.you.role) ? snapshot : null;
  } catch (error) {
    if (failedWith(error, "not_found")) return null;
    throw error;
  }
}

/** This browser's game, unless one that can go on has been played since, on any device. */
async function playedLast() {
  const current = currentGame();
  const [here, { items }] = await Promise.all([
    seatedAt(current?.id),
    asPlayer(() => api.get("/me/games", { query: { played: true, limit: 20 } })),
  ]);
  const chosen = here && { id: here.id, at: current?.at ?? here.game.created_at };
  const later = playedElsewhere(items, chosen, here?.now ?? Date.now());
  if (later) return seatedAt(later);
  return current?.celebrated ? null : here;
}

/**
 * The id of the latest solo game that can go on, if another device played it after the current one.
 * @param {import("../../api/protocol.js").GameSummary[]} items the latest first
 * @param {Recent | null | undefined} current
 * @param {number} now the server's time
 */
export function playedElsewhere(items, current, now) {
  const latest = items.find(({ game, status }) => game.solo && status === "playing");
  if (!latest || !current) return latest?.id;
  const copy = journal.find(latest.id);
  if (copy?.line.last?.at && gameOf(copy).moves === latest.moves) return undefined;
  const id = journal.find(current.id)?.id ?? current.id;
  const chosenAt = (current.at ?? 0) + now - Date.now();
  const playedAt = items.find((item) => item.id === id)?.played_at ?? 0;
  return (latest.played_at ?? 0) > Math.max(chosenAt, playedAt) ? latest.id : undefined;
}
