// The words of the table and of the page around it.

import { site } from "../api/site.js";
import { count, wordList } from "./language.js";

/** @param {string} card */
export const rankOf = (card) => "A23456789TJQK".indexOf(card[0]);
/** @param {string} card */
export const suitOf = (card) => "SHDC".indexOf(card[1]);

export const tableWords = wordList(import.meta.url, {
  name: site.name || "Spider Solitaire",
  table: "Card table",
  controls: "Game controls",
  menu: "Menu",
  newGame: "New game",
  newGameShort: "New",
  together: "Together",
  help: "Rules and statistics",
  deal: "Deal",
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  pause: "Pause",
  close: "Close",
  retry: "Try again",
  notLoaded: "Part of the page did not load.",
  reload: "Reload",
  play: "Play",
  time: "Time",
  moves: "Moves",
  winnable: "Winnable",
  assisted: "With help",
  difficulty: { easy: "Easy", medium: "Medium", hard: "Hard" },
  suits: (/** @type {number} */ n) => count(n, "suit", "suits"),
  dealsLeft: (/** @type {number} */ n) => `${count(n, "deal", "deals")} left`,
  watchers: (/** @type {number} */ n) => `${n} watching`,
  offline: "Offline. Reconnecting…",
  offlineMark: "Offline",
  unsent: (/** @type {number} */ n) => `${count(n, "move", "moves")} not saved yet.`,
  undoOff: "Undo is off in this game.",
  gone: "This game no longer exists.",
  leftGame: "New game dealt.",
  goBack: "Back to the last one",

  card: (/** @type {string} */ card) =>
    `${"ace two three four five six seven eight nine ten jack queen king".split(" ")[rankOf(card)]} of ${["spades", "hearts", "diamonds", "clubs"][suitOf(card)]}`,
  hiddenCard: "hidden card",
  column: (/** @type {number} */ column) => `Column ${column + 1}`,
  faceDown: (/** @type {number} */ n) => `${n} face down`,
  empty: "empty",
  run: (/** @type {string} */ card, /** @type {number} */ n) =>
    n > 1 ? `${card}, run of ${n}` : card,
  summary: (/** @type {number} */ sets, /** @type {number} */ deals) =>
    `Home: ${sets} of 8 sets. Stock: ${count(deals, "deal", "deals")}.`,
  keysHelp: "Arrow keys choose a card, and Enter moves it to the best place.",
  moved: (/** @type {string} */ run, /** @type {number} */ from, /** @type {number} */ to) =>
    `${run}: from column ${from + 1} to column ${to + 1}.`,
  turned: (/** @type {string} */ card) => `Turned over: ${card}.`,
  dealt: (/** @type {string} */ cards) => `Dealt: ${cards}.`,
  undone: "Move undone.",
  redone: "Move redone.",
  collected: (/** @type {number} */ sets) => `Set complete: ${sets} of 8.`,
  picked: (/** @type {string} */ run, /** @type {string} */ columns) =>
    `${run} can go to: ${columns}.`,
  nowhere: "That card has nowhere to go.",
  noHint: "No way forward is in sight.",
});

/** @param {string | null | undefined} card */
export const cardName = (card) => (card ? tableWords.card(card) : tableWords.hiddenCard);
