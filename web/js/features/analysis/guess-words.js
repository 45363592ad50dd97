// The words of a verdict on guessed cards.

import { count, wordList } from "../../i18n/language.js";

export const guessWords = wordList(import.meta.url, {
  winnable: "Yes, however the unknown cards lie.",
  lost: "No, however the unknown cards lie.",
  depends: "Possibly. It depends on the cards that you cannot see.",
  noneWon: "No win was found, but your own cards may lie better.",
  share: (/** @type {number} */ won, /** @type {number} */ tried) => `${won} of ${tried}`,
  withCardsKnown: "arrangements were won with every card known",
  withCardsHidden: "for a good player who cannot see them and never undoes",
  method: (/** @type {number} */ hidden) =>
    `The solver tried different ways for the ${count(hidden, "unknown card", "unknown cards")} to lie.`,
  proven: (/** @type {number} */ n) => `${n} of them cannot be won.`,
  undecided: (/** @type {number} */ n) => `It ran out of time on ${n}.`,
});
