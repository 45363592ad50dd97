// What is said about games that were played without a connection.

import { count, wordList } from "./language.js";

export const offlineWords = wordList(import.meta.url, {
  notKept: "This browser is not keeping your moves. Leave the tab open until you are online.",
  continued: "Going on with the game from your other device.",
  laterGame: "You have a later game from another device.",
  missed: "Your game needs a connection. Here is another for now.",
  missedIsBack: "You are online again, and can go on with your earlier game.",
  resumed: "You are online again, so here is your game.",
  openIt: "Open it",
  branched: "This game also went on elsewhere. Your moves here are now a game of their own.",
  branchedEarlier:
    "An earlier game also went on elsewhere. Your moves are kept as a game of their own.",
  openOther: "Open the other one",
  leftTitle: "Unsent games",
  left: (/** @type {number} */ n, /** @type {string} */ names) =>
    `This device holds ${count(n, "unsent game", "unsent games")} of another profile: ${names}.`,
  takeOver: "Add to my profile",
  later: "Not now",
  discard: "Delete",
  unsent: "not sent yet",
  deviceOnly: "No connection, so these are only the games on this device.",
});
