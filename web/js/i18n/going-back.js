// The words of the timeline and of long moves.

import { count, wordList } from "./language.js";

export const backWords = wordList(import.meta.url, {
  timeline: "Timeline",
  menuItem: "Go back in this game",
  moveOf: (/** @type {number} */ move, /** @type {number} */ last) => `Move ${move} of ${last}`,
  atDeal: "before a deal",
  atSet: "a set is collected",
  atBookmark: "your bookmark",
  beforeDeal: "Back to before the deal",
  bookmark: "Bookmark",
  noMoves: "There are no moves to go back through yet.",
  doIt: (/** @type {number} */ n) => `Do it in ${count(n, "move", "moves")}`,
});
