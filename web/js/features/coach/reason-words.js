// The words of a mistake's reasons. Each states a fact about the two lines, and passes no judgement.

import { count, wordList } from "../../i18n/language.js";
import { shortName } from "../../i18n/points.js";

/** @typedef {import("../../rules/reasons.js").Reason} Reason */

/** @param {number} column from 0 */
const inColumn = (column) => `in column\u00a0${column + 1}`;
/** @param {number} moves */
const movesFrom = (moves) => (moves === 1 ? "one move from" : "two moves from");
/** @param {number} n */
const emptyColumns = (n) => (n === 1 ? "an empty column" : `${n} empty columns`);

/** Each follows "The computer would". @type {{[Kind in Reason["kind"]]: (reason: Reason & {kind: Kind}) => string}} */
const reasons = {
  set: ({ ours, theirs }) =>
    theirs
      ? `collect ${ours} sets, not ${theirs}`
      : `collect ${ours > 1 ? ours + " sets" : "a set"} first`,
  turn: ({ column }) => `turn a card ${inColumn(column)}; the line played turns none`,
  earlyDeal: ({ column }) => `turn a card ${inColumn(column)} before dealing`,
  spentColumn: ({ ours, theirs }) =>
    theirs || ours > 1
      ? `have ${emptyColumns(ours)} left; the line played leaves ${theirs || "none"}`
      : "keep an empty column; the line played uses up the last one",
  empty: ({ ours, theirs }) =>
    `end with ${emptyColumns(ours)}; the line played has ${theirs || "none"}`,
  nextEmpty: ({ moves }) => `end ${movesFrom(moves)} emptying a column, unlike the line played`,
  nextTurn: ({ moves }) => `end ${movesFrom(moves)} turning another card, unlike the line played`,
  suit: ({ more, card, parent }) =>
    more === 1
      ? `join one more card to a run of its suit: ${shortName(card)} on ${shortName(parent)}`
      : `join ${more} more cards to runs of their suit, such as ${shortName(card)} on ${shortName(parent)}`,
  lastHidden: ({ column }) =>
    `turn the last face-down card ${inColumn(column)}, a step towards emptying it`,
  parent: ({ card, parent }) =>
    `have ${shortName(parent)} free for ${shortName(card)}; the line played leaves it no card to go on`,
  order: ({ card, parent }) =>
    `take ${shortName(card)} off ${shortName(parent)}, where it lies out of order`,
};

export const reasonWords = wordList(import.meta.url, {
  reasons,
  first: "The computer would",
  second: "It would also",
  played: "Played:",
  better: "Computer:",
  showPlayed: "Show the line played",
  showBetter: "Show the computer’s line",
  deal: "a deal",
  /** @type {(first: string, more: number, deals: boolean) => string} */
  line: (first, more, deals) =>
    `${first}${more ? " and " + count(more, "more move", "more moves") : ""}${deals ? ", then a deal" : ""}.`,
  puzzles: "Puzzles from this game",
  puzzlesNote: "Each was within reach, and the game went another way.",
  beforeMove: (/** @type {number} */ move) => `Before move ${move}`,
});

/** @param {Reason[]} found */
export const describeReasons = (found) =>
  found
    .map((reason, at) => {
      const say = /** @type {(reason: Reason) => string} */ (reasonWords.reasons[reason.kind]);
      return `${at ? reasonWords.second : reasonWords.first} ${say(reason)}.`;
    })
    .join(" ");
