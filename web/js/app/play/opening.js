// Which game the play page shows: the one that its address names, the one played last, or a new one.

import { api, failedWith, ifReachable, within } from "../../api/http.js";
import { snapshotOf } from "../../game/copy.js";
import { deviceRead, findCopy, isOwn, save } from "../../game/device.js";
import { download } from "../../game/sync.js";
import { asPlayer, knownPlayer, signUp, whoAmI } from "../../player/session.js";
import { recall } from "../../player/settings.js";
import { dealGame, dealHere, SERVER_MS } from "./dealing.js";

/** @typedef {import("../../api/protocol.js").Snapshot} Snapshot */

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
 * @typedef {{player?: string, playedLast?: string, missed?: string, touched?: boolean}} Assumed
 * @type {Assumed}
 */
export let assumed = {};

for (const input of ["pointerdown", "keydown"])
  addEventListener(input, () => (assumed.touched = true), { capture: true });

/** Starts fetching the game. @param {(string | undefined)[]} params */
export function prepare([id]) {
  const given = handedOver;
  handedOver = null;
  assumed = {};
  prepared = deviceRead.then(() => given ?? (id ? gameById(id) : ownGame())).then(withCopy);
  // The page reports a failure when it takes the game, which may be after it has happened.
  prepared.catch(() => {});
}

export const preparedGame = () => prepared ?? ownGame();

/** @param {string} id */
async function gameById(id) {
  const copy = findCopy(id);
  if (!copy) return api.get("/games/{game_id}", { path: { game_id: id } });
  assumed.player = knownPlayer()?.id;
  return snapshotOf(copy);
}

/** Puts a game on the device, if it may be played there. Failing that, it is played on the server. @param {Snapshot} snapshot */
async function withCopy(snapshot) {
  const { id, you } = snapshot;
  if (!you.can_play_locally || findCopy(id)) return snapshot;
  const fetching = Promise.all([
    download(snapshot),
    you.player_id === knownPlayer()?.id || whoAmI(),
  ]);
  const [copy] = (await within(SERVER_MS, fetching).catch(() => null)) ?? [];
  if (copy && isOwn(copy) && !findCopy(id)) save(copy);
  return snapshot;
}

/** @returns {Promise<Snapshot>} */
async function ownGame() {
  // Each tab keeps its game through a reload, even a won one; a new tab takes up the latest.
  const inThisTab = history.state?.game;
  if (findCopy(inThisTab)) return gameById(inThisTab);
  const player = knownPlayer();
  if (!player) return fromServer(inThisTab);
  const last = findCopy(recall("game"));
  if (inThisTab || !last) {
    const answer = await ifReachable(fromServer(inThisTab), SERVER_MS);
    if (answer) return answer;
  }
  assumed = { player: player.id, playedLast: last?.id ?? "" };
  const meant = inThisTab ?? (last ? null : recall("game"));
  if (typeof meant === "string" && meant !== recall("celebrated")) assumed.missed = meant;
  return last && last !== findCopy(recall("celebrated")) ? snapshotOf(last) : dealHere(player);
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
  const [here, { items }] = await Promise.all([
    seatedAt(recall("game")),
    asPlayer(() => api.get("/me/games", { query: { played: true, limit: 20 } })),
  ]);
  const later = playedSince(items, here?.id, here?.game.created_at);
  if (later) return seatedAt(later);
  return here?.id === recall("celebrated") ? null : here;
}

/**
 * The id of the latest solo game that can go on, if it was played after this one.
 * @param {import("../../api/protocol.js").GameSummary[]} items the latest first
 * @param {string | undefined} id
 * @param {number} createdAt stands in for a deal with no move, which is not in the list
 */
export function playedSince(items, id, createdAt = 0) {
  const hereAt = items.find((item) => item.id === id)?.played_at ?? createdAt;
  const latest = items.find(({ game, status }) => game.solo && status === "playing");
  return latest && (latest.played_at ?? 0) > hereAt ? latest.id : null;
}
