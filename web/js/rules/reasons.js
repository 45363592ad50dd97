// Why the computer preferred its line: the facts in which its end is better than the played line's.

import { fits, joins, rankOf, runLength } from "./cards.js";
import { emptyColumns, isUncovered, playFaceUp } from "./puzzles.js";
import { legalMoves } from "./table.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./moves.js").Step} Step
 * @typedef {{start: Table, played: Table, better: Table, playedDeals: boolean, betterDeals: boolean}} Ends
 *
 * Where there are two figures, `ours` is the computer's and `theirs` the played line's.
 * @typedef {{kind: "set" | "empty" | "spentColumn", ours: number, theirs: number}
 *   | {kind: "turn" | "earlyDeal" | "lastHidden", column: number}
 *   | {kind: "nextTurn" | "nextEmpty", moves: number}
 *   | {kind: "suit", more: number, card: string, parent: string}
 *   | {kind: "parent" | "order", card: string, parent: string}} Reason
 */

const MOST_REASONS = 2;
const LOOK_AHEAD = 2;

/**
 * What was played from a table, up to the first step that showed a card, as the computer's lines are.
 * @param {Table} table
 * @param {Step[]} steps
 */
export function untilCardShown(table, steps) {
  for (const [at, step] of steps.entries()) {
    if (step.type === "move") table = playFaceUp(table, step);
    if (step.type !== "move" || table.columns.some(isUncovered)) return steps.slice(0, at + 1);
  }
  return steps;
}

/** Each face-up card with the face-up card under it. @param {Table} table */
const pairsOf = ({ columns }) =>
  columns.flatMap(({ up }) =>
    up.slice(1).map((card, at) => /** @type {[string, string]} */ ([card, up[at]])),
  );

/** @param {Table} table */
const uncovered = ({ columns }) => columns.filter(isUncovered).length;

/**
 * The fewest moves that raise a measure, with no new card seen; 0 if it takes more than a couple.
 * @param {Table} table
 * @param {(table: Table) => number} measure
 */
function movesToRaise(table, measure) {
  let tables = [table];
  for (let moves = 1; moves <= LOOK_AHEAD; moves++) {
    tables = tables.flatMap((each) => legalMoves(each).map((move) => playFaceUp(each, move)));
    if (tables.some((each) => measure(each) > measure(table))) return moves;
  }
  return 0;
}

/** @param {Ends} ends @returns {Reason | false} */
function moreSets({ start, played, better }) {
  const [ours, theirs] = [better, played].map(({ home }) => home.length - start.home.length);
  return ours > theirs && { kind: "set", ours, theirs };
}

/** @param {Ends} ends @returns {Reason | false} */
function turnsCard({ played, better, playedDeals }) {
  const column = better.columns.findIndex(isUncovered);
  return column >= 0 && !uncovered(played) && { kind: playedDeals ? "earlyDeal" : "turn", column };
}

/** @param {Ends} ends @returns {Reason | false} */
function moreEmptyColumns({ start, played, better }) {
  const [ours, theirs] = [better, played].map(emptyColumns);
  const kind = theirs < emptyColumns(start) ? "spentColumn" : "empty";
  return ours > theirs && { kind, ours, theirs };
}

/**
 * @param {"nextTurn" | "nextEmpty"} kind
 * @param {(table: Table) => number} measure
 * @returns {(ends: Ends) => Reason | false}
 */
const comesNext =
  (kind, measure) =>
  ({ played, better, playedDeals, betterDeals }) => {
    if (playedDeals || betterDeals || measure(better) !== measure(played)) return false;
    const moves = movesToRaise(better, measure);
    return moves > 0 && !movesToRaise(played, measure) && { kind, moves };
  };

/** @param {Ends} ends @returns {Reason | false} */
function moreInSuit({ played, better }) {
  if (played.home.length !== better.home.length) return false;
  const [ours, theirs] = [better, played].map((end) => pairsOf(end).filter((it) => joins(...it)));
  /** @param {typeof ours} pairs @param {string} card */
  const copies = (pairs, card) => pairs.filter(([each]) => each === card).length;
  const example = ours.find(([card]) => copies(ours, card) > copies(theirs, card));
  const more = ours.length - theirs.length;
  return more > 0 && !!example && { kind: "suit", more, card: example[0], parent: example[1] };
}

/** @param {Ends} ends @returns {Reason | false} */
function turnsLastCard({ played, better }) {
  /** @param {Table} end */
  const lastIn = (end) =>
    end.columns.findIndex((column) => isUncovered(column) && column.down === 1);
  const column = lastIn(better);
  return (
    column >= 0 && uncovered(played) > 0 && lastIn(played) < 0 && { kind: "lastHidden", column }
  );
}

/** The highest card of each last run that lies on no card that it fits. @param {Table} table */
const waitingCards = ({ columns }) =>
  columns.flatMap(({ down, up }) => {
    const run = runLength(up);
    const [card, under] = [up.at(-run), up.at(-run - 1)];
    return card && (under || down) && !fits(card, under) ? card : [];
  });

/** @param {Ends} ends @returns {Reason | false} */
function keepsParent({ played, better, playedDeals, betterDeals }) {
  if (playedDeals || betterDeals) return false;
  /** @param {Table} end @param {string} card */
  const parentIn = (end, card) =>
    end.columns.map(({ up }) => up.at(-1)).find((it) => fits(card, it));
  for (const card of waitingCards(better).sort((a, b) => rankOf(b) - rankOf(a))) {
    const parent = parentIn(better, card);
    if (parent && waitingCards(played).includes(card) && !parentIn(played, card))
      return { kind: "parent", card, parent };
  }
  return false;
}

/** @param {Ends} ends @returns {Reason | false} */
function moreOrder({ played, better }) {
  const [ours, theirs] = [better, played].map((end) => pairsOf(end).filter((it) => !fits(...it)));
  const parted = theirs.find((pair) => !ours.some((each) => `${each}` === `${pair}`));
  if (!parted || ours.length >= theirs.length) return false;
  return { kind: "order", card: parted[0], parent: parted[1] };
}

/** The weightiest first. */
const TESTS = [
  moreSets,
  turnsCard,
  moreEmptyColumns,
  comesNext("nextEmpty", emptyColumns),
  moreInSuit,
  comesNext("nextTurn", uncovered),
  turnsLastCard,
  keepsParent,
  moreOrder,
];

/**
 * @param {Table} start
 * @param {Step[]} playedLine
 * @param {Step[]} betterLine in both, only the last step may show a card
 * @returns {Reason[]} empty if no fact speaks for the computer's line
 */
export function reasonsFor(start, playedLine, betterLine) {
  const [played, better] = [playedLine, betterLine].map((line) =>
    line.filter((step) => step.type === "move").reduce(playFaceUp, start),
  );
  const [playedDeals, betterDeals] = [playedLine, betterLine].map(
    (it) => it.at(-1)?.type === "deal",
  );
  const ends = { start, played, better, playedDeals, betterDeals };
  return TESTS.flatMap((test) => test(ends) || []).slice(0, MOST_REASONS);
}
