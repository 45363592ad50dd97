// A bounded search of the face-up cards for a way to turn a card or collect a set.

import { finishesSet, rankOf, runLength, SETS_TO_WIN } from "./cards.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./table.js").Move} Move
 * @typedef {string[][]} FaceUp
 */

const STUCK_BUDGET = 60;

/** The stock is empty, and no moves lead anywhere. Past its budget, a game is not stuck. @param {Table} table */
export const isStuck = (table) =>
  !table.deals_left && table.home.length < SETS_TO_WIN && leadsNowhere(table, STUCK_BUDGET);

/**
 * Searches breadth first, a depth whole or not at all, through at most `budget` positions.
 * @param {Table} table
 * @param {number} budget
 */
function leadsNowhere(table, budget) {
  const start = /** @type {FaceUp} */ (table.columns.map(({ up }) => up));
  const seen = new Set([start.join("|")]);
  let frontier = [start];
  while (frontier.length) {
    if ((budget -= frontier.length) < 0) return false;
    const following = [];
    for (const columns of frontier) {
      for (const { from, to, count } of movesOf(columns)) {
        const after = [...columns];
        after[from] = columns[from].slice(0, -count);
        after[to] = [...columns[to], ...columns[from].slice(-count)];
        if ((table.columns[from].down && !after[from].length) || finishesSet(after[to]))
          return false;
        const key = after.join("|");
        if (!seen.has(key)) following.push(after);
        seen.add(key);
      }
    }
    frontier = following;
  }
  return true;
}

/** Every legal move, but only to the first empty column. @param {FaceUp} columns @returns {Generator<Move>} */
function* movesOf(columns) {
  const tops = columns.flatMap((up, at) =>
    up.length ? { at, rank: rankOf(up[up.length - 1]), run: runLength(up) } : [],
  );
  for (const { at: from, rank, run } of tops)
    for (const parent of tops)
      if (rank < parent.rank && parent.rank <= rank + run)
        yield { type: "move", from, to: parent.at, count: parent.rank - rank };
  const to = columns.findIndex((up) => !up.length);
  if (to < 0) return;
  for (const { at: from, run } of tops)
    for (let count = run; count > 0; count--) yield { type: "move", from, to, count };
}
