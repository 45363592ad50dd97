// The words of a game whose cards are hidden from the viewer.

import { wordList } from "./language.js";

export const progressWords = wordList(import.meta.url, {
  title: "Progress",
  sets: "Sets",
  turned: "Cards turned",
  dealsLeft: "Deals left",
  outOf: (/** @type {number} */ all) => `of ${all}`,
});
