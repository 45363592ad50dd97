// A game: a position with unlimited undo and redo. Every command returns a new game.

import { IllegalMove, isWon, play, visible } from "./moves.js";
import { isStuck } from "./progress.js";
import { canDeal, rankedTargets } from "./table.js";

/**
 * @typedef {import("./moves.js").Position} Position
 * @typedef {import("./moves.js").Step | {type: "undo" | "redo"}} Action
 * @typedef {{position: Position, rest: Stack} | null} Stack positions share unchanged columns
 * @typedef {object} Game
 * @property {Position} start
 * @property {Position} position
 * @property {number} moves
 * @property {number} undos
 * @property {Stack} past
 * @property {Stack} future
 */

/** @param {Position} start @returns {Game} */
export const beginGame = (start) => ({
  start,
  position: start,
  moves: 0,
  undos: 0,
  past: null,
  future: null,
});

/**
 * @param {Game} game
 * @param {Action | {type: "deal" | "undo" | "redo"}} action
 * @returns {Game}
 * @throws {IllegalMove}
 */
export function act(game, action) {
  const { position, moves, undos, past, future } = game;
  if (isWon(position)) throw new IllegalMove("game_over");
  if (action.type === "undo") {
    if (!past) throw new IllegalMove("nothing_to_undo");
    const undone = { position: past.position, past: past.rest, future: { position, rest: future } };
    return { ...game, ...undone, moves: moves - 1, undos: undos + 1 };
  }
  const onward = { ...game, moves: moves + 1, past: { position, rest: past } };
  if (action.type === "redo") {
    if (!future) throw new IllegalMove("nothing_to_redo");
    return { ...onward, position: future.position, future: future.rest };
  }
  const step = action.type === "move" ? action : /** @type {const} */ ({ type: "deal" });
  return { ...onward, position: play(position, step), future: null };
}

/** @param {Position} position */
const faceDown = ({ columns }) => columns.reduce((cards, { down }) => cards + down.length, 0);

/** The fields of a `State` that follow from the cards and the commands. @param {Game} game */
export function stateOf({ start, position, moves, undos, past, future }) {
  const table = visible(position);
  const won = isWon(position);
  /** @type {"won" | "stuck" | "playing"} */
  const status = won ? "won" : isStuck(table) ? "stuck" : "playing";
  return {
    ...table,
    moves,
    undos,
    status,
    can_deal: canDeal(table),
    can_undo: !won && !!past,
    can_redo: !won && !!future,
    targets: rankedTargets(table.columns),
    turned: faceDown(start) - faceDown(position),
  };
}
