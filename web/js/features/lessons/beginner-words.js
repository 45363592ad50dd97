// What a beginner is told at the table.

import { wordList } from "../../i18n/language.js";

const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");

export const beginnerWords = wordList(import.meta.url, {
  offer: "New to Spider? Learn in 3 minutes",
  dismiss: "Do not offer again",
  faceDown: "This card is face down. It turns over once the cards on it are gone.",
  king: "A king goes only into an empty column, and there is none.",
  /** `rank` counts from 0 for an ace. */
  noParent: (/** @type {string} */ card, /** @type {number} */ rank) =>
    `${card} needs a free ${RANK_NAMES[rank]} or an empty column, and there is neither.`,
  covered: (/** @type {string} */ card, /** @type {string} */ cover) =>
    `${card} is under ${cover}, which is out of order. Move that away first.`,
  otherSuit: (/** @type {string} */ card, /** @type {string} */ cover) =>
    `${card} is under ${cover}. Only cards of one suit move together.`,
});
