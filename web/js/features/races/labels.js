// The words that lead to races. Every page loads them, so they are few.

import { wordList } from "../../i18n/language.js";

export const raceLabels = wordList(import.meta.url, {
  raceNow: "Race now",
  raceNowNote: "Rated, and listed for anyone to watch",
  noRaces: "No races here: this server’s solver is off",
  raceFriends: "Race friends",
  raceFriendsNote: "The same deal for up to eight players",
  raceComputer: "Race the computer",
  raceComputerNote: "Three levels, and no peeking",
});
