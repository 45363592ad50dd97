// The words of opening and saving games, and of what can be wrong with a file.

import { errorText } from "../../i18n/errors.js";
import { wordList } from "../../i18n/language.js";

/**
 * @typedef {import("../../api/protocol.js").FileFault} Fault
 * @typedef {Record<Fault["cause"], (fault: Fault) => string>} Causes
 */

/** @param {string} card @param {string} ranks */
const shortName = (card, ranks) =>
  ranks.split(" ")["A23456789TJQK".indexOf(card[0])] + "♠♥♦♣"["SHDC".indexOf(card[1])];

/** @param {Fault["extra"]} cards @param {string} ranks */
export const tally = (cards, ranks) =>
  cards.map((each) => `${shortName(each.card, ranks)} × ${each.count}`).join(", ");

const LATIN = "A 2 3 4 5 6 7 8 9 10 J Q K";
export const CYRILLIC = "Т 2 3 4 5 6 7 8 9 10 В Д К";

const TAP_IT_IN = "For a game from another app, tap the table in instead.";

/** @type {Causes} */
const causes = {
  empty: () => `There is no game in it. ${TAP_IT_IN}`,
  not_text: () =>
    "This is not a game saved here, or a position saved as UTF-8 text. A picture or another app’s save cannot be read: tap the table in instead.",
  too_long: ({ found, wanted }) =>
    `A position may have ${wanted} characters; this has ${found}. ${TAP_IT_IN}`,
  not_json: () => "The saved game is damaged: it is not valid JSON.",
  not_a_record: () => `This JSON is not a saved game of Spider. ${TAP_IT_IN}`,
  newer_version: () => "A newer Spider saved this game. This server must be upgraded to open it.",
  bad_field: ({ text }) => `The field “${text}” is missing or wrong.`,
  wrong_number: ({ text }) => `These are not the cards of deal ${text}. Remove the number.`,
  not_a_command: ({ command, text }) =>
    `Move ${command}, “${text}”, is none of 4-8, 4-8x2, deal, undo or redo.`,
  illegal_command: ({ command, text, rule }) =>
    `Move ${command}, “${text}”, cannot be played. ${errorText(rule)}`,
  too_many_commands: ({ found, wanted }) => `A game may have ${wanted} moves; this has ${found}.`,
  not_a_card: ({ text }) =>
    `“${text}” is not a card. Write a rank and a suit, as in 10♠ or QH, or ? for one you cannot see. ${TAP_IT_IN}`,
  not_a_suit: ({ text }) => `“${text}” is not a suit. Write ♠ ♥ ♦ ♣ or S H D C for each set.`,
  suit_count: ({ text }) => `A game has 1, 2 or 4 suits, not “${text}”.`,
  repeated_line: ({ text }) => `“${text}” was given already.`,
  no_such_column: ({ column }) => `There is no column ${column}: they count from 1 to 10.`,
  missing_column: ({ column }) =>
    `Column ${column} is missing. If it is empty, write “${column}: -”.`,
  column_count: ({ found }) => `There must be ten columns, not ${found}. Write - for an empty one.`,
  misplaced_bar: () => "A | belongs only in a column, once, after the face-down cards.",
  unknown_face_up: ({ column }) =>
    `Column ${column} has a ? among its face-up cards. List the deepest card first.`,
  ends_face_down: ({ column }) => `Column ${column} ends in a face-down card. Turn it up.`,
  finished_set: ({ column }) => `Column ${column} holds a finished set. Move it home.`,
  deal_size: ({ found }) => `Each deal of the stock has ten cards, not ${found}.`,
  card_total: ({ found, wanted }) =>
    `There are ${found} cards instead of ${wanted}, counting 13 for each set at home. Check the face-down cards, the stock and the home.`,
  wrong_cards: ({ extra, short }) =>
    "The cards do not add up." +
    (extra.length ? ` Too many: ${tally(extra, LATIN)}.` : "") +
    (short.length ? ` Too few: ${tally(short, LATIN)}.` : ""),
  already_won: () => "Every set is home already.",
  unknown_label: ({ text }) =>
    `The label “${text}” is not known. Write “stock:” for the deals left, “home:” for the finished sets, or a column’s number.`,
  count_or_card: ({ text }) =>
    `“${text}” may be a card or a count of face-down cards. Write ?x and the number for a count, or give every card its suit.`,
  one_or_two: ({ text }) => `“${text}” may be one unknown card or two. Write a single ? for each.`,
  unmarked_face_down: () =>
    "Which cards are face down? Put a | after them, or at the start of a column that has none.",
  columns_run_down: () =>
    "The columns seem to run down the page. Write one column on each line, or tap the table in instead.",
};

export const fileWords = wordList(import.meta.url, {
  title: "Open or save a game",
  noSave: {
    race: "A saved game shows its hidden cards, so this one can be saved once the race is over.",
    tournament:
      "A saved game shows its hidden cards, so this one can be saved once the round is over.",
    daily: "A saved game shows its hidden cards, so this one can be saved once its day is over.",
    game: "A saved game shows its hidden cards, so only its players can save this one before it ends.",
  },
  openTitle: "Open a game",
  save: "Save to a file",
  choose: "Open a file",
  opened: "Game opened.",
  note: "A saved game opens on any Spider server. Opened games count in no statistics.",
  tapItIn: "Tap in a table from another app",
  typeTitle: "Or type a position",
  typeNote:
    "Give each column a line, deepest card first. Write ? for a face-down card (?x4 for four), then |, then the face-up cards. “stock” is the number of deals left.",
  example: "Example",
  open: "Open the position",
  sample: [
    "suits: 2",
    "1: ?x5 | K♠ Q♠ J♥",
    "2: ?x4 | 9♥ 8♥ 7♥ 2♠",
    "3: ?x2 | 10♠ 9♠",
    "4: A♥",
    "5: -",
    "6: ?x3 | 6♠ 5♠ 4♥ Q♥",
    "7: K♥ Q♠ J♠ 10♥ 3♠",
    "8: ?x4 | 7♠ 6♥ 5♥",
    "9: ? | 4♠ 3♥ 2♥ A♠ 8♠",
    "10: ?x2 | J♥ 10♥ 5♠",
    "stock: 4",
    "home: ♠",
  ].join("\n"),
  line: (/** @type {number} */ line) => `Line ${line}.`,
  tooLarge: `This file is too large to be a game. ${TAP_IT_IN}`,
  unreadable: "This file could not be opened.",
  causes,
});

/** Where a file is wrong and how, in the player's language. @param {Fault} fault */
export function faultText(fault) {
  const words = { ...fault, text: `\u2068${fault.text}\u2069` };
  const cause = Object.hasOwn(causes, fault.cause)
    ? fileWords.causes[fault.cause](words)
    : fileWords.unreadable;
  return fault.line ? `${fileWords.line(fault.line)} ${cause}` : cause;
}
