// The words of naming cards on the keypad, and of following a game that is played elsewhere.

import { wordList } from "../../i18n/language.js";

export const cardWords = wordList(import.meta.url, {
  suits: ["Spades", "Hearts", "Diamonds", "Clubs"],
  rankFirst: "Choose the rank first.",
  left: (/** @type {number} */ n) => `${n} left`,
  noneLeft: (/** @type {string} */ card) =>
    `No ${card} is left. If you do see one, an earlier card is wrong.`,

  guess: "Hidden cards are a guess",
  guessMore: "What this means",
  guessNote:
    "The cards that could not be seen were filled in at random. When one is turned or dealt, set it to what your other game shows, and play on. Hints use only the cards in sight, so they hold for the real game.",
  follow: "The card in your other game",
  turned: (/** @type {number} */ column) => `Column ${column + 1}: which card turned?`,
  dealt: (/** @type {number} */ column) => `Column ${column + 1}: which card was dealt?`,
  cameUp: (/** @type {number} */ move) => `Which card came up at move ${move}?`,
  previous: "Change the previous card",
  nothingSet: "No earlier card has been set.",
  stopAsking: "Stop asking, and play with the guesses",
  leaveAsItIs: "Leave it as it is",
  nameItFirst: "First say which card came up.",
  undoFirst: "Later moves rest on the card that is there now. Undo them first.",
  chances: "Can it be won?",
  mend: "Change a card",
  resume: "Set the real cards",
});
