// Moves and deals: when they are legal, and what they do. No position is ever changed in place.

import { finishesSet, fits, RANKS, runLength, SETS_TO_WIN } from "./cards.js";
import { canDeal } from "./table.js";

/**
 * @typedef {{down: string[], up: string[]}} Column deepest card first
 * @typedef {{columns: Column[], stock: string[][], home: string[]}} Position the next deal first
 * @typedef {import("./table.js").Move | {type: "deal"}} Step
 * @typedef {"game_over" | "same_column" | "not_enough_cards" | "not_a_run" | "does_not_fit"
 *   | "stock_empty" | "empty_column" | "nothing_to_undo" | "nothing_to_redo"} RuleCode
 */

/** A command that the rules refuse, with the code that the server would give. */
export class IllegalMove extends Error {
  /** @param {RuleCode} code */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** @param {{home: string[]}} position */
export const isWon = ({ home }) => home.length === SETS_TO_WIN;

/** Without the hidden cards. @param {Position} position */
export const visible = ({ columns, stock, home }) => ({
  columns: columns.map(({ down, up }) => ({ down: down.length, up })),
  deals_left: stock.length,
  home,
});

/**
 * The position after a move or a deal, with cards turned and sets collected.
 * @param {Position} position
 * @param {Step} step
 * @returns {Position}
 */
export function play(position, step) {
  const columns = [...position.columns];
  const home = [...position.home];
  /** @param {number} to @param {string[]} cards */
  function place(to, cards) {
    const { down } = columns[to];
    const up = [...columns[to].up, ...cards];
    if (finishesSet(up)) home.push(up.splice(-RANKS.length)[0][1]);
    columns[to] = turned(down, up);
  }

  if (step.type === "deal") {
    const [row, ...stock] = position.stock;
    if (!row) throw new IllegalMove("stock_empty");
    if (!canDeal(visible(position))) throw new IllegalMove("empty_column");
    row.forEach((card, to) => place(to, [card]));
    return { columns, stock, home };
  }

  const { from, to, count } = step;
  const { down, up } = columns[from];
  const parent = columns[to].up.at(-1);
  if (from === to) throw new IllegalMove("same_column");
  if (count > up.length) throw new IllegalMove("not_enough_cards");
  if (count > runLength(up)) throw new IllegalMove("not_a_run");
  if (parent && !fits(up.at(-count), parent)) throw new IllegalMove("does_not_fit");
  columns[from] = turned(down, up.slice(0, -count));
  place(to, up.slice(-count));
  return { columns, stock: position.stock, home };
}

/** @param {string[]} down @param {string[]} up @returns {Column} */
const turned = (down, up) =>
  up.length ? { down, up } : { down: down.slice(0, -1), up: down.slice(-1) };
