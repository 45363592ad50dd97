// The words of the profile's ratings.

import { count, wordList } from "../../i18n/language.js";

export const ratingWords = wordList(import.meta.url, {
  title: "Ratings",
  puzzles: "Puzzles",
  races: (/** @type {number} */ suits) => `Races, ${count(suits, "suit", "suits")}`,
  puzzlesRated: (/** @type {number} */ games) => `After ${count(games, "puzzle", "puzzles")}`,
  raceRecord: (/** @type {number} */ wins, /** @type {number} */ games) =>
    `${count(wins, "win", "wins")} in ${count(games, "race", "races")}`,
  provisional: "still settling",
  start: "At the start",
});
