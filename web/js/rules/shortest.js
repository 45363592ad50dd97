// Finds a shortest line to a puzzle's goal, by A* over the face-up cards.

import { rankOf, RANKS } from "./cards.js";
import { emptyColumns } from "./puzzles.js";

/**
 * @typedef {import("./puzzles.js").GoalKind} GoalKind
 * @typedef {import("./table.js").Move} Move
 * @typedef {{piles: Pile[], moves: number, move: Move | null, previous: Reached | null}} Reached
 */

const SET_SIZE = RANKS.length;
const SUITS = "SHDC";
const NO_SUIT = -1;

/**
 * A column's face-up cards, as its last card and the pile under that. Equal piles are one object,
 * so a table is compared by ten numbers, and what is known about a pile is worked out once.
 */
class Pile {
  /** @type {Map<number, Pile> | undefined} */
  #above;
  /** How many cards are in the last run. */
  run = 0;
  /** How many runs it holds. */
  runs = 0;
  /** The pile without its last run. @type {Pile | null} */
  belowRun = null;

  /**
   * @param {{piles: number}} counter
   * @param {boolean} hides there are face-down cards at its foot
   * @param {Pile | null} under null for a pile with no face-up card
   */
  constructor(counter, hides, under = null, rank = -1, suit = NO_SUIT) {
    this.counter = counter;
    this.id = counter.piles++;
    this.hides = hides;
    this.under = under;
    this.rank = rank;
    this.suit = suit;
    if (!under) return;
    const joins = under.suit === suit && under.rank === rank + 1;
    this.run = joins ? under.run + 1 : 1;
    this.runs = joins ? under.runs : under.runs + 1;
    this.belowRun = joins ? under.belowRun : under;
  }

  /** @param {number} rank @param {number} suit */
  with(rank, suit) {
    const card = suit * SET_SIZE + rank;
    let pile = (this.#above ??= new Map()).get(card);
    if (!pile) this.#above.set(card, (pile = new Pile(this.counter, this.hides, this, rank, suit)));
    return /** @type {Pile} */ (pile);
  }

  /** @param {number} count */
  without(count) {
    let pile = /** @type {Pile} */ (this);
    while (count--) pile = /** @type {Pile} */ (pile.under);
    return pile;
  }
}

/** @param {Pile} pile */
const isEmpty = (pile) => !pile.under && !pile.hides;

/** @param {import("./table.js").VisibleColumn[]} columns */
function pilesOf(columns) {
  const counter = { piles: 0 };
  const [bare, hiding] = [new Pile(counter, false), new Pile(counter, true)];
  return columns.map(({ down, up }) =>
    /** @type {string[]} */ (up).reduce(
      (pile, card) => pile.with(rankOf(card), SUITS.indexOf(card[1])),
      down ? hiding : bare,
    ),
  );
}

/** For each suit, how many sets its face-up cards would make. @param {Pile[]} piles */
function setsInSight(piles) {
  const copies = [...SUITS].map(() => Array(SET_SIZE).fill(0));
  for (let pile of piles) for (; pile.under; pile = pile.under) copies[pile.suit][pile.rank] += 1;
  return copies.map((byRank) => Math.min(...byRank));
}

const [runFrom, strangersOn, runsOn] = [0, 1, 2].map(() => new Int8Array(SET_SIZE));

/**
 * A set needs a move for each join between the fewest runs that cover it, and one for each run of
 * another suit that lies on its hardest card.
 * @param {Pile[]} piles
 * @param {number} suit all thirteen of its ranks are face up
 */
function leastForSet(piles, suit) {
  runFrom.fill(0);
  strangersOn.fill(127);
  runsOn.fill(127);
  for (let pile of piles) {
    for (let strangers = 0, runs = 0; pile.belowRun; pile = pile.belowRun, runs++) {
      if (pile.suit !== suit) {
        strangers += 1;
        continue;
      }
      const end = pile.rank + pile.run;
      for (let rank = pile.rank; rank < end; rank++) {
        if (end > runFrom[rank]) runFrom[rank] = end;
        if (strangers < strangersOn[rank]) strangersOn[rank] = strangers;
        if (runs < runsOn[rank]) runsOn[rank] = runs;
      }
    }
  }
  let [joins, strangers, runs] = [-1, 0, 0];
  for (let rank = 0; rank < SET_SIZE; rank = runFrom[rank]) joins += 1;
  for (let rank = 0; rank < SET_SIZE; rank++) {
    strangers = Math.max(strangers, strangersOn[rank]);
    runs = Math.max(runs, runsOn[rank]);
  }
  return Math.max(joins + strangers, runs, 1);
}

/**
 * Makes the function that says how many moves a table needs at least. It must never say too many,
 * or a line would not be the shortest. It rests on this: a move takes at most one run off a column.
 * @param {GoalKind} kind
 * @param {Pile[]} start
 * @param {number} wanted how many columns must be empty, if that is the goal
 * @returns {(piles: Pile[]) => number} 0 only when a card is uncovered or a column is won
 */
function lowerBound(kind, start, wanted) {
  const sets = setsInSight(start);
  if (kind === "set") {
    const suits = sets.flatMap((count, suit) => (count ? suit : []));
    return (piles) =>
      suits.reduce((least, suit) => Math.min(least, leastForSet(piles, suit)), Infinity);
  }
  if (kind === "turn")
    return (piles) =>
      piles.reduce((least, { hides, runs }) => (hides && runs < least ? runs : least), Infinity);

  if (start.filter((pile) => !pile.hides).length < wanted) return () => Infinity;
  // A move that finishes a set takes a run off two columns at once.
  const doubleMoves = sets.reduce((sum, count) => sum + count);
  return (piles) => {
    let [columns, sum] = [0, 0];
    for (let runs = 0; ; runs++) {
      for (const pile of piles) {
        if (pile.hides || pile.runs !== runs) continue;
        sum += runs;
        if (++columns === wanted) return Math.max(runs, sum - doubleMoves);
      }
    }
  };
}

/**
 * Calls `visit` for every legal move, but only to the first empty column.
 * @param {Pile[]} piles
 * @param {(move: Move, after: Pile[], collects: boolean) => void} visit
 */
function forEachMove(piles, visit) {
  /** @param {number} from @param {number} to @param {number} count */
  function make(from, to, count) {
    const { rank, suit } = piles[from];
    const after = piles.slice();
    after[from] = piles[from].without(count);
    for (let card = count - 1; card >= 0; card--) after[to] = after[to].with(rank + card, suit);
    const collects = after[to].run === SET_SIZE;
    if (collects) after[to] = after[to].without(SET_SIZE);
    visit({ type: "move", from, to, count }, after, collects);
  }
  const empty = piles.findIndex(isEmpty);
  piles.forEach(({ rank, run }, from) => {
    for (let count = 1; empty >= 0 && count <= run; count++) make(from, empty, count);
    for (let to = 0; to < piles.length; to++) {
      const count = piles[to].rank - rank;
      if (count > 0 && count <= run) make(from, to, count);
    }
  });
}

const ids = new Uint32Array(10);
const halves = /** @type {number[]} */ (/** @type {unknown} */ (new Uint16Array(ids.buffer)));

/** The same for tables that differ only in the order of their columns. @param {Pile[]} piles */
function keyOf(piles) {
  // An insertion sort, which for ten numbers is much quicker than the built-in one.
  for (let sorted = 0; sorted < piles.length; sorted++) {
    let at = sorted;
    for (; at > 0 && ids[at - 1] > piles[sorted].id; at--) ids[at] = ids[at - 1];
    ids[at] = piles[sorted].id;
  }
  return String.fromCharCode.apply(null, halves);
}

/** @param {Reached | null} reached @returns {Move[]} */
const lineTo = (reached) => (reached?.move ? [...lineTo(reached.previous), reached.move] : []);

/**
 * @param {import("./table.js").VisibleColumn[]} columns on which the goal is not met yet
 * @param {GoalKind} kind
 * @param {number} mostMoves
 * @param {number} [budget] the most tables to keep, after which the search gives up
 * @param {typeof columns} [first] the puzzle's own table, if moves have been made since
 * @returns {Move[] | null} null if there is no such line, or the search gave up
 */
export function shortestLine(columns, kind, mostMoves, budget = Infinity, first = columns) {
  const start = pilesOf(columns);
  const least = lowerBound(kind, start, emptyColumns({ columns: first }) + 1);
  /** The tables to try, by the least length of a line through them. @type {Reached[][]} */
  const waiting = Array.from({ length: mostMoves + 1 }, () => []);
  const fewestTo = new Map([[keyOf(start), 0]]);
  waiting[least(start)]?.push({ piles: start, moves: 0, move: null, previous: null });

  for (let length = 1; length <= mostMoves; length++) {
    for (let previous; (previous = waiting[length].pop());) {
      if (fewestTo.size > budget) return null;
      const [reached, moves] = [previous, previous.moves + 1];
      /** @type {Move | undefined} */
      let last;
      forEachMove(reached.piles, (move, piles, collects) => {
        const left = kind === "set" && collects ? 0 : least(piles);
        if (!left) last = move;
        if (!left || moves + left > mostMoves) return;
        const key = keyOf(piles);
        if ((fewestTo.get(key) ?? Infinity) <= moves) return;
        fewestTo.set(key, moves);
        waiting[Math.max(length, moves + left)].push({ piles, moves, move, previous: reached });
      });
      if (last) return [...lineTo(reached), last];
    }
  }
  return null;
}
