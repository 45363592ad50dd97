// The words that lead to challenges. Every page loads them, so they are few.

import { wordList } from "../../i18n/language.js";

export const challengeLabels = wordList(import.meta.url, {
  create: "Challenge a friend",
  createNote: "The same deal, against your time",
  mine: "My challenges",
  mineNote: "Who has played, and how",
  results: "Challenge results",
  giveUp: "Give up the challenge",
});
