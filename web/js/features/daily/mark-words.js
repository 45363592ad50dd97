// The words of the computers' marks, and of the leaderboard's two orders.

import { count, wordList } from "../../i18n/language.js";

export const markWords = wordList(import.meta.url, {
  computers: "The computer, to beat",
  levels: { easy: "Easy", medium: "Medium", hard: "Hard" },
  lost: "Did not win",
  beaten: "You beat it",
  played: (/** @type {number} */ n) => `${count(n, "person has", "people have")} played this deal.`,
  order: "Order",
  byTime: "Fastest",
  byMoves: "Fewest moves",
});
