// A game's commands as a linked list, so that adding one costs the same however long the game is.

import { act, beginGame } from "../rules/game.js";

/**
 * @typedef {import("../api/protocol.js").Command & {at?: number}} Entry `at` is when it was played,
 *   if that was on this device
 * @typedef {{length: number, hash: number}} Point names a line by what its commands do
 * @typedef {Point & {last?: Entry, before?: Line}} Line
 */

/** @type {Line} */
export const NO_COMMANDS = { length: 0, hash: 0 };

/** The hash is modulo a prime, which is small enough for the arithmetic to stay exact. */
const [FACTOR, PRIME] = [2003, 2 ** 42 - 11];

/** @param {Line} before @param {Entry} last @returns {Line} */
export function append(before, last) {
  const code =
    last.type === "move"
      ? 100 * last.count + 10 * last.from + last.to
      : { deal: 1, undo: 2, redo: 3 }[last.type];
  return { length: before.length + 1, hash: (before.hash * FACTOR + code) % PRIME, last, before };
}

/** @param {Entry[]} commands */
export const lineOf = (commands) => commands.reduce(append, NO_COMMANDS);

/** @param {Line} line @returns {Point} */
export const pointOf = ({ length, hash }) => ({ length, hash });

/** The line's first commands, or all of it if it is shorter. @param {Line} line @param {number} length */
export function upTo(line, length) {
  while (line.before && line.length > length) line = line.before;
  return line;
}

/** Whether a line passes through a point. @param {Line} line @param {Point} point */
export const reaches = (line, { length, hash }) =>
  line.length >= length && upTo(line, length).hash === hash;

/** @param {Line} line @param {number} length how many commands to leave out at the start */
export function commandsAfter(line, length) {
  const commands = [];
  for (; line.last && line.before && line.length > length; line = line.before)
    commands.push(line.last);
  return commands.reverse();
}

/** @type {WeakMap<Line, import("../rules/game.js").Game>} */
const games = new WeakMap();

/** Plays on from the last game worked out. @param {import("../rules/moves.js").Position} start @param {Line} line */
export function gameAfter(start, line) {
  let known = line;
  while (known.before && !games.has(known)) known = known.before;
  const game = commandsAfter(line, known.length).reduce(act, games.get(known) ?? beginGame(start));
  if (line.length) games.set(line, game);
  return game;
}
