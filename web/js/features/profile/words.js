// The words of the profile, of the history in it, and of moving to another device.

import { wordList } from "../../i18n/language.js";

export const profileWords = wordList(import.meta.url, {
  noAccount: "No account needed",
  account: "Name and devices",
  save: "Save",
  saved: "Name saved.",
  nameNote: "Rivals, watchers and the daily leaderboard see this name.",
  history: "History",
  games: "Games",
  races: "Races",
  noGames: "No games yet.",
  noRaces: "No races yet.",
  kinds: {
    deal: "Game",
    custom: "Own position",
    fork: "Played on",
    import: "Imported",
    guess: "Typed in",
    race: "Race",
    tournament: "Tournament",
    challenge: "Challenge",
    daily: "Daily deal",
  },
  friendsBoard: "A friend’s board",
  cleared: "Finished",
  wonIn: (/** @type {string} */ time) => `Won in ${time}`,
  ended: "Ended",
  phases: {
    lobby: "Gathering",
    countdown: "Starting",
    running: "Under way",
    finished: "Called off",
  },
  against: (/** @type {string} */ names) => `with ${names}`,

  transfer: "Continue on another device",
  transferNote:
    "Scan the code or open the link on your other device. It will play as you, with your games and statistics.",
  transferWarning: "Whoever opens this link becomes you, so show it to nobody else.",
  worksFor: (/** @type {string} */ time) => `It works once, for another ${time}.`,
  expired: "This link has expired.",
  spent: "This link has been used, or a newer one has replaced it.",
  renew: "Make a new link",
  remove: "Delete my data",
  removeTitle: "Delete your data?",
  removeNote:
    "Your name, games, replays, statistics and daily results will be deleted from this server and this browser, and your other devices signed out. This cannot be undone.",
  removeForGood: "Delete for good",
  removed: "Your data has been deleted.",

  arrival: "Continue here",
  ownLinkOnly: "Go on only if you made this link yourself.",
  proceed: "Continue on this device",
  welcome: (/** @type {string} */ name) => `Welcome back, ${name}!`,
  deadLink:
    "This link has expired or was used already. Make a new one in the profile on your other device.",
});
