// Finds the puzzles in a game: a set, a column or a card that was within reach and was not taken.

import { SETS_TO_WIN } from "./cards.js";
import { emptyColumns } from "./puzzles.js";
import { shortestLine } from "./shortest.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./puzzles.js").GoalKind} GoalKind
 * @typedef {{step: number, columns: Table["columns"], goal: {kind: GoalKind, moves: number}}} Chance
 */

const MOST_CHANCES = 3;
const MOST_MOVES = 8;
const BUDGET = 1500;
/** A game may have any number of steps, and its first deals are enough to learn from. */
const MOST_STEPS = 2000;

/** How far a table has come towards each goal, the greatest goal first. @type {[GoalKind, (table: Table) => number][]} */
const MEASURES = [
  ["set", ({ home }) => home.length],
  ["empty", emptyColumns],
  ["turn", ({ columns }) => -columns.reduce((cards, { down }) => cards + down, 0)],
];

/** @param {Table} table @param {GoalKind} kind */
const movesTo = ({ columns }, kind) => shortestLine(columns, kind, MOST_MOVES, BUDGET)?.length ?? 0;

/** @param {Table} table @param {Table | undefined} before */
const showsNewCard = (table, before) => !before || MEASURES[2][1](table) > MEASURES[2][1](before);

/**
 * The greatest chance that was missed between two deals.
 * @param {Table[]} tables
 * @param {boolean} isOpen no deal ended them, so what can still be done has not been missed
 */
function missedIn(tables, isOpen) {
  for (const [kind, measure] of MEASURES) {
    if (isOpen && movesTo(tables[tables.length - 1], kind)) continue;
    let bestLater = -Infinity;
    for (let at = tables.length - 1; at >= 0; at--) {
      const table = tables[at];
      const wasTaken = bestLater > measure(table);
      bestLater = Math.max(bestLater, measure(table));
      if (wasTaken || !showsNewCard(table, tables[at - 1])) continue;
      const moves = movesTo(table, kind);
      // One move is an oversight, and makes no puzzle.
      if (moves > 1) return { at, goal: { kind, moves } };
    }
  }
  return null;
}

/**
 * @param {number} last the number of the game's last step
 * @param {(step: number) => Table} tableAt
 * @param {AbortSignal} signal
 * @returns {Promise<Chance[]>} the greatest few, in the order of the game
 */
export async function missedChances(last, tableAt, signal) {
  const tables = Array.from({ length: Math.min(last, MOST_STEPS) + 1 }, (_, step) => tableAt(step));
  const isBlind = tables[0].columns.some(({ up }) => up.some((card) => !card));
  /** @type {Chance[]} */
  const chances = [];
  for (let first = 0; first < tables.length && !isBlind && !signal.aborted;) {
    const { deals_left } = tables[first];
    const stretch = tables.slice(
      first,
      tables.findLastIndex((t) => t.deals_left === deals_left) + 1,
    );
    const isOpen = first + stretch.length === tables.length;
    const isWon = stretch[stretch.length - 1].home.length === SETS_TO_WIN;
    const missed = !isWon && missedIn(stretch, isOpen);
    if (missed)
      chances.push({
        step: first + missed.at,
        columns: stretch[missed.at].columns,
        goal: missed.goal,
      });
    first += stretch.length;
    // The searches take a while on a phone, so the page gets a turn between them.
    await new Promise((resolve) => setTimeout(resolve));
  }
  const rank = (/** @type {Chance} */ { goal }) =>
    MEASURES.findIndex(([kind]) => kind === goal.kind);
  return chances
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_CHANCES)
    .sort((a, b) => a.step - b.step);
}
