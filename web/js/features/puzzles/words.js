// The words of the puzzles.

import { count, wordList } from "../../i18n/language.js";

export const puzzleWords = wordList(import.meta.url, {
  puzzle: "Puzzle",
  daily: "Puzzle of the day",
  dailyShort: "Today’s",
  options: "More",
  rating: "Rating",
  difficulty: (/** @type {number} */ rating) => `difficulty\u00a0${rating}`,
  numbered: (/** @type {number} */ n, /** @type {number} */ all) => `Puzzle ${n} of ${all}`,
  fromGame: (/** @type {number} */ move) => `Before move ${move} of the game`,
  firstTime: "There is no deal here, and no luck. Think first; you may undo until the last move.",
  rules:
    "Reach the goal in the given number of moves. There is no deal, and a card that you uncover stays face down. Only your first try at a puzzle changes your rating.",
  anySuits: "Any",
  share: "Share this puzzle",
  noDeal: "A puzzle has no deal.",
  staysDown: "In a puzzle an uncovered card stays face down, and nothing goes on it.",

  giveUp: "Give up",
  next: "Next",
  toReview: "Review",
  solved: "Solved!",
  outOfMoves: "The moves are used up.",
  gaveUp: "Not this time.",
  rated: (/** @type {number} */ rating, /** @type {string} */ change) =>
    `Your rating is now ${rating} (${change}).`,
  triedBefore: "Only your first try at a puzzle is rated.",
  sentLater: "Your rating will change once there is a connection.",
  unrated: "This try is for practice.",
  again: "Try again",
  nudge: "Nudge",
  solution: "Solution",
  /** `kept` is how many of the player's moves were right, if later ones were taken back. */
  lookAt: (/** @type {string} */ card, /** @type {number | null} */ kept) =>
    kept
      ? `The first ${kept > 1 ? count(kept, "move", "moves") : "move"} can stay. Now look at the ${card}.`
      : `${kept === 0 ? "Start with" : "Look at"} the ${card}.`,
  stepBack: "Back",
  stepOn: "Forward",
  reached: {
    turn: "The card is uncovered.",
    empty: "The column is empty.",
    set: "The set is home.",
  },

  noneKept: "There are no puzzles on this device just now. Connect, and a few dozen will be kept.",
  allTried: "You have tried every puzzle with these suits.",
  otherSuits: "Puzzles with any suits",
});
