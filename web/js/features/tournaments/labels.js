// The words that lead to tournaments. Every page loads them, so they are few.

import { wordList } from "../../i18n/language.js";

export const tournamentLabels = wordList(import.meta.url, {
  title: "Tournaments",
  note: "Host up to 500 players, or enter a code",
});
