// A puzzle's goal, for the puzzles and for the review that offers some.

import { count, wordList } from "./language.js";

/** @param {number} moves */
const within = (moves) => `in ${count(moves, "move", "moves")}`;

/** @type {Record<import("../rules/puzzles.js").GoalKind, (moves: number) => string>} */
export const goalWords = wordList(import.meta.url, {
  turn: (moves) => `Turn a card ${within(moves)}`,
  empty: (moves) => `Empty a column ${within(moves)}`,
  set: (moves) => `Collect a set ${within(moves)}`,
});
