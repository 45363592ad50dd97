// The words of a verdict on guessed cards.

import { count, wordList } from "../../i18n/language.js";

export const guessWords = wordList(import.meta.url, {
  winnable: "Yes, however the unknown cards lie.",
  lost: "No, however the unknown cards lie.",
  allWon: "Very likely. Every arrangement that was tried can be won.",
  depends: "Possibly. It depends on the cards that you cannot see.",
  noneWon: "No win was found, but your own cards may lie better.",
  asTheyLie: {
    won: "With the cards as they lie here, it can be won.",
    lost: "With the cards as they lie here, it cannot be won.",
    undecided: "The solver ran out of time, and found no win.",
  },
  shown: "Some face-up cards are still guesses, so this may not hold for your real game.",
  share: (/** @type {number} */ won, /** @type {number} */ tried) => `${won} of ${tried}`,
  withCardsKnown: "arrangements were won with every card known",
  withCardsHidden: "for a good player who cannot see them and never undoes",
  method: (/** @type {number} */ hidden) =>
    `The solver tried different ways for the ${count(hidden, "unknown card", "unknown cards")} to lie.`,
  proven: (/** @type {number} */ n) => `${n} of them cannot be won.`,
  undecided: (/** @type {number} */ n) => `It ran out of time on ${n}.`,
});
