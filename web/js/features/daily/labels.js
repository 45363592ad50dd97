// The words that lead to the daily deal. Every page loads them, so they are few.

import { wordList } from "../../i18n/language.js";

export const dailyLabels = wordList(import.meta.url, {
  tab: "Daily",
  title: "Daily deal",
  waiting: "Today’s deal is waiting",
  giveUp: "Give up this attempt",
});
