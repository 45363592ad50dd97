// The words of quick races and their ratings.

import { count, wordList } from "../../i18n/language.js";

export const quickWords = wordList(import.meta.url, {
  title: "Quick race",
  about: "Race whoever is here, or a computer that matches your strength. It starts in seconds.",
  terms: "There are no hints. The race is rated, and anyone can watch it in “Live now”.",
  looking: "Looking for rivals…",
  orComputer: "If nobody comes in a few seconds, a computer will race you.",
  found: "You have company!",
  startsSoon: "The race starts in a few seconds.",
  dealing: "The server is still preparing the deal…",
  startsWhenDealt: "The race starts as soon as it is ready.",
  silent: "Waiting for the connection…",
  costsNothing: "If you miss the race, your rating stays as it is.",
  calledOff: "This race was called off before it started.",
  missed: "You have no seat in this race: you left, or the connection was lost before the start.",

  rating: "Rating",
  rated: (/** @type {string} */ rating) => `rating\u00a0${rating}`,
  yourRating: "Your rating",
  ratedAtTheEnd: "Ratings change when everyone is done. You need not wait here.",
  notRated: "You made no move, so your rating stays as it was.",
  youLed: "You got the furthest!",
  leaversLast: "Whoever leaves comes last.",
  again: "Race again",
  top: "Top racers",
  bots: "Show the bots’ list",
  record: (/** @type {number} */ wins, /** @type {number} */ races) =>
    `${count(wins, "win", "wins")} in ${count(races, "race", "races")}`,
  whoIsListed: "It takes five rated races to get a place.",
  nobodyListed: "Nobody has a place yet. It takes five rated races.",
});
