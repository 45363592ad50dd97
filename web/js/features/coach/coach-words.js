// The coach's words. The computer is often wrong itself, so they say what it would do, and never
// what the player should have done. An unknown verdict must never read as a lost one.

import { count, wordList } from "../../i18n/language.js";

export const coachWords = wordList(import.meta.url, {
  working: "Going through the moves…",
  ready: (/** @type {number} */ accuracy, /** @type {number} */ mistakes) =>
    `The review is ready. Accuracy ${accuracy}, ${count(mistakes, "mistake", "mistakes")} marked.`,
  unavailable: "The computer cannot answer just now. Try again in a minute.",
  tooLong: "This game is too long to review.",
  noMoves: "There is nothing to review before the first move.",
  closed: {
    race: "The review opens once the race is over.",
    tournament: "The review opens once the round is over.",
    daily: "The review opens once this day is over.",
    game: "The review opens once the contest is over.",
  },

  wholeGame: "The whole game",
  accuracy: "Accuracy",
  luck: "Luck",
  choices: "Choices",
  meaning: "What these figures mean",
  note: (/** @type {string} */ start, /** @type {string} */ end) =>
    `The chance to win went from ${start} to ${end}. Luck adds up all the points that newly shown cards brought or took. Choices adds up all that moves gave away, however little: the red strokes on the graph. Accuracy is 100 for play as good as the computer’s, which sees only the face-up cards.`,
  graph: "Chance to win, move by move",
  chanceAt: (/** @type {number} */ move, /** @type {string} */ chance) =>
    move ? `Move ${move}: ${chance} to win` : `Start: ${chance} to win`,
  chanceBefore: (/** @type {number} */ move, /** @type {string} */ chance) =>
    `Before move ${move}: ${chance} to win`,
  byChoice: (/** @type {string} */ points) => `choice ${points}`,
  byLuck: (/** @type {string} */ points) => `luck ${points}`,
  mistakeNext: "the next move is a mistake",

  mistakes: "Costliest mistakes",
  noMistakes: "No single move was a clear mistake.",
  move: (/** @type {number} */ n) => `Move ${n}`,
  cost: (/** @type {string} */ before, /** @type {string} */ after) =>
    `chance ${before} → ${after}`,
  tryAgain: "Try again from here",

  proof: "Could it be won?",
  warning:
    "The solver looks at the hidden cards. This game, and any later one on this deal, is then marked “with help” and sets no record.",
  warningAfterEnd:
    "The solver looks at the hidden cards. This result stands, but any other game of yours on this deal that is unfinished, or started later, is marked “with help”.",
  check: "Ask the solver",
  searching: "Searching…",
  verdicts: { winnable: "Winnable", lost: "Lost", unknown: "Unknown" },
  neverLost: "The game was winnable after every move.",
  lostAt: (/** @type {number} */ move) => `The game was lost at move ${move}.`,
  winnableUntil: (/** @type {number} */ move) =>
    move ? `A win is proven up to move ${move}.` : "A win is proven only from the start.",
  lostFrom: (/** @type {number} */ move) =>
    move ? `From move ${move} on, there was none.` : "This deal could not be won at all.",
  guessesHidden:
    "The hidden cards of this game are a guess, so the solver cannot judge a position that still has any.",
  nothingProven: "The solver could not decide these positions in time.",
  takeBack: (/** @type {number} */ move) =>
    move ? `Take me back to move ${move}` : "Take me back to the start",
});
