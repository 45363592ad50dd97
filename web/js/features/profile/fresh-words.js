// The words of starting the statistics afresh.

import { count, wordList } from "../../i18n/language.js";

export const freshWords = wordList(import.meta.url, {
  offer: "Start afresh…",
  title: "Start the statistics afresh?",
  note: "The figures, records and charts for this suit count go back to zero, for good. Your games stay in the history. A game that is under way will not count.",
  reset: "Reset",
  done: (/** @type {number} */ suits) =>
    `The statistics for ${count(suits, "suit", "suits")} start afresh.`,
});
