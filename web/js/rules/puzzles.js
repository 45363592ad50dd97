// The rules of a puzzle: no deal, and a card that is uncovered stays face down.

import { fits, runLength } from "./cards.js";
import { beforeTurning } from "./lines.js";
import { IllegalMove } from "./moves.js";
import { isEmpty } from "./table.js";

/**
 * @typedef {import("./table.js").Move} Move
 * @typedef {import("./table.js").VisibleColumn} VisibleColumn
 * @typedef {{columns: VisibleColumn[], home: string[]}} Layout
 * @typedef {"turn" | "empty" | "set"} GoalKind
 */

/** Its last card is face down, and would be turned in a game. @param {VisibleColumn} column */
export const isUncovered = ({ down, up }) => down > 0 && !up.length;

/**
 * The table after a move, with whatever it uncovers still face down.
 * @template {Layout} Shown
 * @param {Shown} table
 * @param {Move} move
 * @returns {Shown}
 * @throws {IllegalMove}
 */
export function playFaceUp(table, move) {
  const { from, to, count } = move;
  const [source, target] = [table.columns[from], table.columns[to]];
  if (from === to) throw new IllegalMove("same_column");
  if (count > source.up.length) throw new IllegalMove("not_enough_cards");
  if (count > runLength(source.up)) throw new IllegalMove("not_a_run");
  if (!isEmpty(target) && !fits(source.up.at(-count), target.up.at(-1)))
    throw new IllegalMove("does_not_fit");
  const known = /** @type {Shown & import("./lines.js").KnownTable} */ (table);
  return beforeTurning(known, move);
}

/** @param {{columns: VisibleColumn[]}} table */
export const emptyColumns = ({ columns }) => columns.filter(isEmpty).length;

/** @param {GoalKind} kind @param {Layout} start @param {Layout} table */
export function isGoalMet(kind, start, table) {
  if (kind === "set") return table.home.length > start.home.length;
  if (kind === "empty") return emptyColumns(table) > emptyColumns(start);
  return table.columns.some(isUncovered);
}
