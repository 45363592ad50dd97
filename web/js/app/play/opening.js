// Which game the play page shows: the one that its address names, the one played last, or a new one.

import { api, failedWith } from "../../api/http.js";
import { asPlayer, signUp } from "../../player/session.js";
import { recall, settings } from "../../player/settings.js";

/** @typedef {import("../../api/protocol.js").Snapshot} Snapshot */

/** @type {Promise<Snapshot> | null} */
let prepared = null;
/** @type {Snapshot | null} */
let handedOver = null;

/** Saves the page a request for a game that is already at hand. @param {Snapshot} snapshot */
export function handOver(snapshot) {
  handedOver = snapshot;
}

/** Starts fetching the game. @param {(string | undefined)[]} params */
export function prepare([id]) {
  prepared = handedOver
    ? Promise.resolve(handedOver)
    : id
      ? api.get("/games/{game_id}", { path: { game_id: id } })
      : ownGame();
  handedOver = null;
  // The page reports a failure when it takes the game, which may be after it has happened.
  prepared.catch(() => {});
}

export const preparedGame = () => prepared ?? ownGame();

/** Deals a game as the player last chose. @returns {Promise<Snapshot>} */
export async function dealGame({ newcomer = false } = {}) {
  const { suits, deal } = settings;
  /** @param {Omit<import("../../api/protocol.js").NewGame, "suits">} wish */
  const ask = (wish) => asPlayer(() => api.post("/games", { body: { suits, ...wish } }));
  if (deal === "any") return ask({ winnable: false });
  // A newcomer's first deal is an easy one, if one is ready.
  if (deal === "winnable") return ask(newcomer || (await signUp()) ? { difficulty: "easy" } : {});
  // A level is worth a short wait for the solver, but not worth going without a game.
  return ask({ difficulty: deal, winnable: true }).catch((error) => {
    if (failedWith(error, "unavailable") || failedWith(error, "rate_limited")) return ask({});
    throw error;
  });
}

/** @returns {Promise<Snapshot>} */
async function ownGame() {
  // Each tab keeps its game through a reload, even a won one; a new tab takes up the latest.
  const inThisTab = await seatedAt(history.state?.game);
  if (inThisTab) return inThisTab;
  if (await signUp()) return dealGame({ newcomer: true });
  return (await playedLast()) ?? dealGame();
}

/** A game, if it still exists and is the player's to play. @param {unknown} id */
async function seatedAt(id) {
  if (typeof id !== "string") return null;
  try {
    const snapshot = await api.get("/games/{game_id}", { path: { game_id: id } });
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
  // A deal with no move yet is not in the list.
  const hereAt = items.find(({ id }) => id === here?.id)?.played_at ?? here?.game.created_at ?? 0;
  const latest = items.find(({ game, status }) => game.solo && status === "playing");
  if (latest && (latest.played_at ?? 0) > hereAt) return seatedAt(latest.id);
  return here?.id === recall("celebrated") ? null : here;
}
