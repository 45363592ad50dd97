// The player's statistics and list of games, as the server and the device know them.

import { api } from "../api/http.js";
import { whoAmI } from "../player/session.js";
import { isWon } from "../rules/moves.js";
import { gameOf, unsent } from "./copy.js";
import { journal, sendAll, sync } from "./device.js";
import { isClean } from "./help.js";
import { helpOf, readTally, writeTally } from "./tally.js";

/** @typedef {import("../api/protocol.js").GameSummary} GameSummary */

/** @param {import("./copy.js").Copy} copy @returns {GameSummary & {unsent: boolean}} */
function summaryOf(copy) {
  const { id, info, suits, number, elapsed, openedAt, playedAt = info.created_at } = copy;
  const { position, moves, undos } = gameOf(copy);
  return {
    id,
    game: info,
    suits,
    number,
    status: isWon(position) ? "won" : "playing",
    moves,
    sets: position.home.length,
    elapsed_ms: elapsed,
    updated_at: Math.max(openedAt, playedAt),
    played_at: playedAt,
    hints: copy.help.hints,
    help: copy.help,
    clean: info.kind === "deal" && isWon(position) && isClean(helpOf(copy), undos),
    unsent: unsent(copy) > 0,
  };
}

const playedCopies = () => journal.own().filter(({ line }) => line.length);

/** The games that were played and that the device holds, the latest first. */
export const deviceHistory = () =>
  playedCopies()
    .map(summaryOf)
    .sort((a, b) => (b.played_at ?? 0) - (a.played_at ?? 0));

/** The solver was asked about a deal, which the device must know if it is won offline later. */
export const noteSolverAsked = () =>
  void whoAmI()
    .then((me) => me && fetchResults(me))
    .catch(() => null);

/**
 * The latest games on any device, and the statistics, which the device then counts on from. If the
 * server's lack a game that was played meanwhile, the device's own are given.
 * @param {import("../api/protocol.js").Player} player
 * @returns {Promise<{stats: import("../api/protocol.js").Stats, recent: import("./sync.js").History}>}
 */
export async function fetchResults(player) {
  const counted = () => JSON.stringify([readTally(), playedCopies().length]);
  const before = counted();
  await sendAll();
  const allSent = !sync.waiting().length;
  const query = { played: true, limit: 30 };
  const [stats, recent] = await Promise.all([
    api.get("/me/stats"),
    api.get("/me/games", { query }),
  ]);
  const own = readTally()?.stats;
  if (!allSent) return { stats: own ?? stats, recent };
  if (counted() !== before) return own ? { stats: own, recent } : fetchResults(player);
  /** @type {import("./tally.js").Tally["open"]} */
  const open = {};
  const oldestFirst = [...recent.items].sort((a, b) => a.game.created_at - b.game.created_at);
  for (const { id, game, suits, status } of oldestFirst)
    if (game.kind === "deal" || game.kind === "daily")
      open[suits] = status === "won" ? undefined : id;
  writeTally({ player: player.id, stats, open });
  return { stats, recent };
}
