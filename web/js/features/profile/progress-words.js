// The words of the profile's charts.

import { count, wordList } from "../../i18n/language.js";

export const progressWords = wordList(import.meta.url, {
  title: "Progress",
  winRate: "Win rate",
  time: "Time to win",
  accuracy: "Accuracy",
  noValue: "none",
  covers: (/** @type {number} */ games, /** @type {string} */ day) =>
    `Over ${count(games, "game", "games")} up to ${day}`,
  rating: (/** @type {number} */ games) => `${count(games, "game", "games")} to rate…`,
  tooFew: "Charts of win rate, time and accuracy appear after two games.",
  cleanStreak: "Clean wins in a row",
  bestCleanStreak: "Longest clean streak",
  cleanNote: "A clean win uses no undo, no hint and no other help.",
});
