// The words of a mistake's reasons. Each states a fact about the two lines, and passes no judgement.

import { count, wordList } from "../../i18n/language.js";
import { shortName } from "../../i18n/points.js";

/** @typedef {import("../../rules/reasons.js").Reason} Reason */

/** @param {number} column from 0 */
const inColumn = (column) => `in column\u00a0${column + 1}`;
/** @param {number} moves */
const within = (moves) => (moves === 1 ? "in one move" : `in ${moves} moves`);

/** @type {{[Kind in Reason["kind"]]: (reason: Reason & {kind: Kind}) => string}} */
const reasons = {
  set: ({ ours, theirs }) =>
    theirs
      ? `The computer would collect ${ours} sets here; the game collected ${theirs}.`
      : `The computer would collect ${ours > 1 ? ours + " sets" : "a set"} first.`,
  turn: ({ column }) => `The computer would turn a card ${inColumn(column)}; the game turned none.`,
  earlyDeal: ({ column }) => `Before dealing, the computer would turn a card ${inColumn(column)}.`,
  empty: ({ ours, theirs }) =>
    `The computer would end with ${ours > 1 ? ours + " empty columns" : "an empty column"}; the game was left with ${theirs || "none"}.`,
  nextEmpty: ({ moves }) =>
    `After the computer’s line, one more column can be emptied ${within(moves)}; after the game’s, not so soon.`,
  nextTurn: ({ moves }) =>
    `After the computer’s line, one more card can be turned ${within(moves)}; after the game’s, not so soon.`,
  suit: ({ more, card, parent }) =>
    more === 1
      ? `The computer would have one more card in a run of one suit: ${shortName(card)} on ${shortName(parent)}.`
      : `The computer would have ${more} more cards in runs of one suit, such as ${shortName(card)} on ${shortName(parent)}.`,
  lastHidden: ({ column }) =>
    `The computer would turn the last face-down card ${inColumn(column)}, which leaves it one card from empty.`,
  parent: ({ card, parent }) =>
    `The game left no card free to take ${shortName(card)}; the computer would keep ${shortName(parent)} free.`,
  order: ({ fewer }) =>
    `The computer would leave ${fewer === 1 ? "one card" : fewer + " cards"} fewer lying out of order.`,
};

export const reasonWords = wordList(import.meta.url, {
  reasons,
  played: "In the game:",
  better: "The computer:",
  showPlayed: "Show the game’s line",
  showBetter: "Show the computer’s line",
  deal: "a deal",
  /** @type {(first: string, more: number, deals: boolean) => string} */
  line: (first, more, deals) =>
    `${first}${more ? ", " + count(more, "more move", "more moves") : ""}${deals ? ", then a deal" : ""}.`,
  puzzles: "Puzzles from this game",
  puzzlesNote: "Each was within reach, and the game went another way.",
  beforeMove: (/** @type {number} */ move) => `Before move ${move}`,
});

/** @param {Reason} reason */
export const describeReason = (reason) =>
  /** @type {(reason: Reason) => string} */ (reasonWords.reasons[reason.kind])(reason);
