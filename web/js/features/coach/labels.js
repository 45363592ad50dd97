// The words that lead to replays. Every page loads them, so they are few.

import { wordList } from "../../i18n/language.js";

export const replayLabels = wordList(import.meta.url, {
  replay: "Watch the replay",
  review: "Review the game",
});
