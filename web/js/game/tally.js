// The player's statistics on this device: the server's last word, and the games played here since.

import { knownPlayer } from "../player/session.js";
import { recall, remember } from "../player/settings.js";
import { addHelp, isClean } from "./help.js";

/**
 * @typedef {import("./copy.js").Copy} Copy
 * @typedef {object} Tally
 * @property {string} player
 * @property {import("../api/protocol.js").Stats} stats
 * @property {Record<number, string | undefined>} open for each suit count, the id of the game
 *   that ends the streak if another is begun before it is won
 */

/** @returns {Tally | null} */
export function readTally() {
  const tally = recall("tally");
  return tally && tally.player === knownPlayer()?.id ? tally : null;
}

/** @param {Tally} tally */
export const writeTally = (tally) => remember("tally", tally);

/** Whether the player has asked the solver about a deal. @param {Pick<Copy, "suits" | "number">} deal */
export const isAssistedDeal = ({ suits, number }) =>
  !!number && !!readTally()?.stats[suits].assisted_deals?.includes(number);

/** What helped a game, as the server will see it once it has the game. @param {Copy} copy */
export const helpOf = (copy) =>
  addHelp(copy.help, { solver: copy.assisted || isAssistedDeal(copy), partner: copy.shared });

/** Another tab may have signed in as somebody else since the game was opened. @param {Copy} copy */
function tallyFor(copy) {
  const counts = copy.info.kind === "deal" && !helpOf(copy).partner;
  return counts && copy.you.player_id === knownPlayer()?.id ? readTally() : null;
}

/** As the server does at a game's first command. @param {Copy} copy */
export function countPlayed(copy) {
  const tally = tallyFor(copy);
  if (!tally) return;
  const stats = tally.stats[copy.suits];
  stats.played += 1;
  if (tally.open[copy.suits]) stats.current_streak = stats.clean_streak = 0;
  tally.open[copy.suits] = copy.id;
  writeTally(tally);
}

/** As the server does at a win. @param {Copy} copy @param {{moves: number, undos: number}} game @param {number} time */
export function countWon(copy, { moves, undos }, time) {
  const tally = tallyFor(copy);
  if (!tally) return undefined;
  const stats = tally.stats[copy.suits];
  stats.won += 1;
  stats.current_streak += 1;
  stats.best_streak = Math.max(stats.best_streak, stats.current_streak);
  const help = helpOf(copy);
  const clean = isClean(help, undos);
  stats.clean_wins += Number(clean);
  stats.clean_streak = clean ? stats.clean_streak + 1 : 0;
  stats.best_clean_streak = Math.max(stats.best_clean_streak, stats.clean_streak);
  if ([copy.id, ...copy.formerIds].some((id) => id === tally.open[copy.suits]))
    delete tally.open[copy.suits];
  /** @param {"best_time_ms" | "fewest_moves"} record @param {number} value */
  function beats(record, value) {
    const isBetter = !help.solver && value < (stats[record] ?? Infinity);
    if (isBetter) stats[record] = value;
    return isBetter;
  }
  const records = {
    new_best_time: beats("best_time_ms", time),
    new_fewest_moves: beats("fewest_moves", moves),
    clean,
    help,
  };
  writeTally(tally);
  return records;
}
