// The words of the daily deal.

import { count, wordList } from "../../i18n/language.js";

export const dailyWords = wordList(import.meta.url, {
  nextIn: (/** @type {string} */ time) => `New deals in ${time}`,
  previousDay: "Previous day",
  nextDay: "Next day",
  day: "Day",
  today: "Back to today",
  todayNote:
    "Everyone gets the same winnable deals. You have one attempt at each, and its clock runs from your first move without a pause.",
  pastNote: "This day is over. You can play its deals as often as you like, unranked.",
  streak: "Days in a row",
  bestStreak: "Longest streak",
  calendar: "Calendar of your wins",
  previousMonth: "Previous month",
  nextMonth: "Next month",
  wonOnTheDay: "Won on the day",
  wonLater: "Won later",
  wonAt: (/** @type {string} */ suits) => `${suits} won`,
  wonLaterAt: (/** @type {string} */ suits) => `${suits} won later`,
  notPlayed: "Not played",
  underWay: "Under way",
  gaveUp: "Given up",
  resume: "Continue",
  leaderboard: "Leaderboard",
  bots: "Show the bots’ ranking",
  nobodyYet: "Nobody has won this deal yet. Be the first!",
  nobody: "Nobody won this deal on its day.",
  noBots: "No bot has won this deal.",
  unranked: "unranked",
  share: "Share the result",
  result: "Your result",
  copy: "Copy",
  copied: "Result copied.",
  amongBots: "among the bots",
  tooFast: "among the bots, since no hand moves that fast",
  hidden: "By a moderator’s decision, this win is not ranked.",
  dayEnded: "The day has ended, so this attempt is no longer ranked. You can still finish it.",
  tooLate: "The day ended first, so this win is not ranked.",
  streakOf: (/** @type {number} */ n) => `${count(n, "day", "days")} in a row`,
  brag: (/** @type {string} */ day, /** @type {string} */ suits) =>
    `Spider, the daily deal of ${day}, ${suits}`,
  giveUpTitle: "Give up this attempt?",
  giveUpNote:
    "There is no second attempt at this deal today. Afterwards you can watch how others played it.",
  giveUp: "Give up",
  hintTitle: "Take a hint?",
  hintNote:
    "This attempt will be marked “with help”, and will rank after every win without help. That cannot be undone.",
  takeHint: "Show the hint",
  noHint: "Play without",
});
