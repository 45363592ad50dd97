// The player's statistics and list of games, as the server and the device know them.

import { api } from "../api/http.js";
import { isWon } from "../rules/moves.js";
import { gameOf, unsent } from "./copy.js";
import { ownCopies } from "./device.js";
import { doubt, sync, waitingCopies } from "./sync.js";
import { readTally, writeTally } from "./tally.js";

/** @typedef {import("../api/protocol.js").GameSummary} GameSummary */

/** The latest games played, on any device. */
export const fetchRecent = () => api.get("/me/games", { query: { played: true, limit: 30 } });

/** @param {import("./copy.js").Copy} copy @returns {GameSummary & {unsent: boolean}} */
function summaryOf(copy) {
  const { id, info, suits, number, commands, elapsed, savedAt } = copy;
  const { position, moves } = gameOf(copy);
  return {
    id,
    game: info,
    suits,
    number,
    status: isWon(position) ? "won" : "playing",
    moves,
    sets: position.home.length,
    elapsed_ms: elapsed,
    updated_at: savedAt,
    played_at: commands.at(-1)?.at ?? info.created_at,
    hints: null,
    unsent: unsent(copy) > 0,
  };
}

/** The games that were played and that the device holds, the latest first. */
export const deviceHistory = () =>
  ownCopies()
    .filter(({ commands }) => commands.length)
    .map(summaryOf)
    .sort((a, b) => (b.played_at ?? 0) - (a.played_at ?? 0));

/**
 * Sends again what was played here and the server has lost, as it does when a backup is restored.
 * @param {Awaited<ReturnType<typeof fetchRecent>>} recent
 * @param {string} atTable that game's socket does this for it
 */
export function restoreLostGames({ items, next_cursor }, atTable) {
  const listedSince = (next_cursor && items.at(-1)?.played_at) || 0;
  const lost = ownCopies().filter(({ id, commands, onServer }) => {
    const playedHere = commands.findLast(({ at }) => at)?.at;
    if (id === atTable || !onServer || !playedHere) return false;
    const listed = items.find((item) => item.id === id);
    const undos = commands.filter(({ type }) => type === "undo").length;
    return listed ? listed.moves !== commands.length - 2 * undos : playedHere > listedSince;
  });
  return Promise.all(lost.map(doubt));
}

/**
 * The server's statistics, which the device then counts on from. If they lack a game that was
 * played meanwhile, the device's own are given.
 * @param {import("../api/protocol.js").Player} player
 * @returns {Promise<import("../api/protocol.js").Stats>}
 */
export async function fetchStatistics(player) {
  const counted = () =>
    JSON.stringify([readTally(), ownCopies().filter(({ commands }) => commands.length).length]);
  const before = counted();
  await sync();
  const allSent = !waitingCopies().length;
  const [stats, { items }] = await Promise.all([api.get("/me/stats"), fetchRecent()]);
  if (!allSent) return readTally()?.stats ?? stats;
  if (counted() !== before) return readTally()?.stats ?? fetchStatistics(player);
  /** @type {import("./tally.js").Tally["open"]} */
  const open = {};
  for (const { id, game, suits, status } of items.sort(
    (a, b) => a.game.created_at - b.game.created_at,
  ))
    if (game.kind === "deal" || game.kind === "daily")
      open[suits] = status === "won" ? undefined : id;
  writeTally({ player: player.id, stats, open });
  return stats;
}
