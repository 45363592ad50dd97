// The words of the solver's advice. An unknown verdict must never read as a lost one.

import { count, wordList } from "../../i18n/language.js";

export const analysisWords = wordList(import.meta.url, {
  warning:
    "The solver looks at the hidden cards. This game, and any later one on this deal, is then marked “with help” and sets no record.",
  check: "Ask the solver",
  cancel: "Not now",
  thinking: "Searching…",
  winnable: (/** @type {number} */ moves) =>
    `Yes. There is a win from here in ${count(moves, "move", "moves")}.`,
  lost: "No. Every way on from here has been tried, and none wins.",
  unknown: "The solver ran out of time. It found no win, but there may still be one.",
  switchedOff: "The solver is switched off on this server.",
  unavailable: "The solver is not available just now. Try again in a minute.",
  showMe: "Show me",
  review: "Review the game",
  keepPlaying: "Keep playing",
  tookBack: (/** @type {number} */ moves) =>
    moves
      ? `Went back ${count(moves, "move", "moves")}. The game can be won from here.`
      : "The game can be won from right here.",

  winningLine: "Winning line",
  stepBack: "Step back",
  stepForward: "Step forward",
  autoplay: "Play the moves",
  pause: "Pause",
  progress: (/** @type {number} */ done, /** @type {number} */ all) => `${done} of ${all}`,
  canFinish: "Every card is face up, and the win is certain.",
  finish: "Finish",
});
