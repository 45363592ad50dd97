// The simple hint: instant advice from the visible cards, for when the server cannot be asked.

import { finishesSet, fits, joins, runLength } from "./cards.js";
import { findProgress } from "./progress.js";
import { canDeal, legalMoves } from "./table.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./table.js").Move} Move
 * @typedef {"turns_card" | "collects_set" | "empties_column" | "joins_run" | "builds" | "prepares"
 *   | "fills_column" | "deal"} Reason
 * @typedef {{command: import("./moves.js").Step, reason: Reason}} Hint
 */

const MAX_HINTS = 5;
const SEARCH_BUDGET = 250;

/** Best first. Empty only when no deal remains and no way forward was found. @param {Table} table */
export function simpleHints(table) {
  const moves = legalMoves(table).sort((a, b) => compare(tidiness(table, b), tidiness(table, a)));
  /** @param {(table: Table, move: Move) => Reason | null} reasonFor @returns {Hint[]} */
  const those = (reasonFor) =>
    moves.flatMap((command) => {
      const reason = reasonFor(table, command);
      return reason ? { command, reason } : [];
    });
  const hints = those(progressBy);
  const first = hints.length ? null : findProgress(table, SEARCH_BUDGET).first;
  if (first) hints.push({ command: first, reason: "prepares" });
  hints.push(...those(tidyingBy));
  if (canDeal(table)) hints.push({ command: { type: "deal" }, reason: "deal" });
  else if (table.deals_left) hints.push(...those(fillingBy));

  const sources = hints.map(({ command }) => (command.type === "move" ? command.from : null));
  return hints.filter((_, index) => sources.indexOf(sources[index]) === index).slice(0, MAX_HINTS);
}

/** By the first place at which they differ. @param {number[]} a @param {number[]} b */
const compare = (a, b) => a.map((each, index) => each - b[index]).find(Boolean) ?? 0;

/** @param {Table} table @param {Move} move */
const emptiesColumn = ({ columns }, { from, count }) =>
  !columns[from].down && count === columns[from].up.length;

/** @param {Table} table @param {Move} move @returns {Reason | null} */
function progressBy({ columns }, { from, to, count }) {
  const { down, up } = columns[from];
  if (finishesSet([...columns[to].up, ...up.slice(-count)])) return "collects_set";
  return down && count === up.length ? "turns_card" : null;
}

/** @param {Table} table @param {Move} move @returns {Reason | null} */
function tidyingBy(table, move) {
  const gain = tidiness(table, move);
  if (compare(gain, [0, 0, 0]) <= 0) return null;
  // With a deal to come, the next hint would only fill the column again.
  if (emptiesColumn(table, move)) return table.deals_left ? null : "empties_column";
  return gain[0] > 0 ? "joins_run" : "builds";
}

/** @param {Table} table @param {Move} move @returns {Reason | null} */
const fillingBy = (table, move) =>
  table.columns[move.to].up.length || emptiesColumn(table, move) ? null : "fills_column";

/**
 * What a move gains: links in runs, then links of any suit, then longer runs.
 * @param {Table} table
 * @param {Move} move
 */
function tidiness({ columns }, { from, to, count }) {
  const { up } = columns[from];
  const card = up.at(-count);
  const [before, after] = [up.slice(0, -count), columns[to].up].map((parents) => {
    const joined = joins(card, parents.at(-1)) ? runLength(parents) : 0;
    return [Math.min(joined, 1), Number(fits(card, parents.at(-1))), joined];
  });
  return after.map((each, index) => each - before[index]);
}
