// The words of challenges.

import { count, wordList } from "../../i18n/language.js";

export const challengeWords = wordList(import.meta.url, {
  title: "Challenge",
  linkNote: "Friends play your deal whenever they like, and try to beat your time.",
  save: "Save",
  saved: "Name saved.",
  notSent:
    "A challenge needs a connection. Your win is kept: open it later from your history, and choose “Together”.",
  gone: "This challenge is gone, or the link is incomplete.",
  goneMidway: "This challenge is gone. You can still finish the game.",
  invitation: (/** @type {string} */ name) => `${name} challenges you`,
  terms:
    "You get the same deal and one attempt, beside a ghost of their progress. The clock runs from your first move, with no pause.",
  accept: "Accept",
  resume: "Continue",
  yours: "Your challenge",
  friend: "A friend",
  ahead: "You beat the challenge!",
  behind: "The challenger stays ahead.",
  faster: (/** @type {string} */ time) => `You were ${time} faster!`,
  slower: (/** @type {string} */ time) => `You were ${time} slower.`,
  youGaveUp: "You gave up",
  underWay: "under way",
  gaveUp: "gave up",
  helped: "with help",
  challenger: "challenger",
  board: "Results",
  players: (/** @type {number} */ n) => count(n, "player", "players"),
  invite: "Invite more friends",
  ghost: "You and the challenger’s ghost",
  ghostWon: (/** @type {string} */ time) => `won in ${time}`,
  none: "None yet. Win a game, and choose “Challenge a friend”.",
  giveUpTitle: "Give up?",
  giveUpNote: "There is no second attempt. You will be able to see how the others played.",
  giveUp: "Give up",
  hintTitle: "Take a hint?",
  hintNote: "Your result will be marked “with help”, and rank after every win without.",
  takeHint: "Take the hint",
  noHint: "No hint",
});
