// The point of one move in a line: what it gains at once, and what it frees for a later move.

import { runLength } from "./cards.js";
import { isUncovered, playFaceUp } from "./puzzles.js";
import { isEmpty } from "./table.js";

/**
 * @typedef {import("./table.js").Move} Move
 * @typedef {object} Point
 * @property {string} card the highest of those that move
 * @property {string | null} onto null for an empty column
 * @property {"set" | "turn" | "empty" | "join" | "fill" | null} gain "fill" allows a deal
 * @property {number} run how many cards move together afterwards
 * @property {string | null} freed the card that it uncovers, if a later move uses that
 * @property {string | null} taker the card that the later move puts on it; null if it moves itself
 */

/**
 * How the rest of a line first uses a column.
 * @param {import("./puzzles.js").Layout} table
 * @param {Move[]} moves
 * @param {number} column
 * @returns {{taker: string | null} | null} null if it never does
 */
function nextUse(table, moves, column) {
  for (const move of moves) {
    if (move.from === column) return { taker: null };
    if (move.to === column) return { taker: table.columns[move.from].up.at(-move.count) ?? null };
    table = playFaceUp(table, move);
  }
  return null;
}

/**
 * @param {import("./puzzles.js").Layout} table
 * @param {(Move | {type: "deal" | "undo" | "redo"})[]} line only its last step may show a card
 * @returns {Point | null} of the line's first step; null if that is a deal
 */
export function pointOf(table, line) {
  if (line[0].type !== "move") return null;
  const [move, ...later] = line.filter((step) => step.type === "move");
  const after = playFaceUp(table, move);
  const [left, onto] = [after.columns[move.from], table.columns[move.to].up.at(-1) ?? null];
  const run = runLength(after.columns[move.to].up);
  const use = left.up.length ? nextUse(after, later, move.from) : null;

  /** @returns {Point["gain"]} */
  function gain() {
    if (after.home.length > table.home.length) return "set";
    if (isUncovered(left)) return "turn";
    if (isEmpty(left) && onto) return "empty";
    if (run > move.count) return "join";
    return !onto && !use && later.length < line.length - 1 ? "fill" : null;
  }
  return {
    card: /** @type {string} */ (table.columns[move.from].up.at(-move.count)),
    onto,
    gain: gain(),
    run,
    freed: (use && left.up.at(-1)) ?? null,
    taker: use?.taker ?? null,
  };
}
