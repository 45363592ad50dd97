// A long move takes a sequence of mixed suits to another column by ordinary moves, through empty
// columns and free parents. No other card moves.

import { finishesSet, fits, joins } from "./cards.js";
import { isEmpty } from "./table.js";

/**
 * @typedef {import("./table.js").Move} Move
 * @typedef {import("./table.js").VisibleColumn} Column
 */

/** What a card can lie on: one of the ten columns, any spare empty column, or the card before it. */
const [SPARE, ON_CARD, KINDS] = [10, 11, 12];
/** The search pauses after this many tables, so that its caller can let the page draw. */
const TABLES_AT_A_TIME = 100;

/** How many cards at the end of a column descend by one, in any suits. @param {Column["up"]} cards */
export function sequenceLength(cards) {
  let start = cards.length - 1;
  while (start > 0 && fits(cards[start], cards[start - 1])) start -= 1;
  return cards.length - Math.max(0, start);
}

/**
 * Searches for the fewest legal moves that together make `move`. It ends with null if none do.
 *
 * The sequence has one card of each rank, so each of its cards lies either on the one before it or
 * on what a column held already. The search therefore needs only the column of each card.
 * @param {Column[]} columns
 * @param {Omit<Move, "type">} move
 * @returns {Generator<undefined, Move[] | null>}
 */
export function* searchForLongMove(columns, { from, to, count }) {
  const { down, up } = columns[from];
  if (from === to || count > sequenceLength(up)) return null;
  const cards = up.slice(-count);
  /** The table without the sequence. A card that it would turn is unknown, so nothing fits on it. */
  const bases = columns.map((column, at) =>
    at === from ? { down, up: up.slice(0, -count) } : column,
  );
  const takers = cards.map((card) =>
    bases.flatMap((base, at) => (isEmpty(base) || fits(card, base.up.at(-1)) ? at : [])),
  );
  if (!takers[0].includes(to)) return null;

  // Empty columns are all alike, so the search does not tell them apart until it has found a way.
  const kinds = bases.map((base, at) => (at !== from && isEmpty(base) ? SPARE : at));
  /** @param {number[]} places */
  const keyOf = (places) =>
    places.reduce((key, at, i) => key * KINDS + (at === places[i - 1] ? ON_CARD : kinds[at]), 0);
  const [start, goal] = [from, to].map((at) => cards.map(() => at));
  const goalKey = keyOf(goal);

  /**
   * Every legal move of the sequence's cards, as the range that moves and the column that takes it.
   * @param {number[]} places
   * @returns {Generator<[first: number, end: number, to: number]>}
   */
  function* movesFrom(places) {
    const spare = kinds.findIndex((kind, at) => kind === SPARE && !places.includes(at));
    for (let end = count; end > 0; end--) {
      if (places[end] === places[end - 1]) continue;
      for (let first = end - 1; first >= 0; first--) {
        const isOnCard = places[first - 1] === places[first];
        const splitsRun = isOnCard && joins(cards[first], cards[first - 1]);
        if (first > 0 && !isOnCard) yield [first, end, places[first - 1]];
        for (const at of takers[first]) {
          // Part of a run gains nothing in an empty column, where the whole run could go.
          const isWorthIt = kinds[at] !== SPARE || (at === spare && !splitsRun);
          if (isWorthIt && !places.includes(at)) yield [first, end, at];
        }
        if (!splitsRun) break;
      }
    }
  }

  /** A set would leave the table, and take another column's cards with it. @param {number[]} places */
  function collectsSet(places) {
    const at = places[count - 1];
    return (
      cards[count - 1]?.[0] === "A" &&
      finishesSet([...bases[at].up, ...cards.filter((_, i) => places[i] === at)])
    );
  }

  /** @typedef {{places: number[], move?: Move, before?: Step}} Step */
  /** @type {Step[]} */
  const queue = [{ places: start }];
  const seen = new Set([keyOf(start)]);
  for (const [tried, before] of queue.entries()) {
    if (tried && tried % TABLES_AT_A_TIME === 0) yield;
    for (const [first, end, at] of movesFrom(before.places)) {
      const places = before.places.slice().fill(at, first, end);
      const key = keyOf(places);
      if (seen.has(key) || collectsSet(places)) continue;
      seen.add(key);
      /** @type {Move} */
      const move = { type: "move", from: before.places[first], to: at, count: end - first };
      queue.push({ places, move, before });
      if (key !== goalKey) continue;
      const moves = [];
      for (let step = queue.at(-1); step?.move; step = step.before) moves.unshift(step.move);
      return swapColumns(moves, at, to);
    }
  }
  return null;
}

/** @param {Move[]} moves @param {number} one @param {number} other */
function swapColumns(moves, one, other) {
  /** @param {number} at */
  const swapped = (at) => (at === one ? other : at === other ? one : at);
  return moves.map((move) => ({ ...move, from: swapped(move.from), to: swapped(move.to) }));
}
