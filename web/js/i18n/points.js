// The point of each step of a line, for a hint's preview, a review and a puzzle's solution.

import { cyrillicIndices, wordList } from "./language.js";

const CYRILLIC = { A: "Т", J: "В", Q: "Д", K: "К" };
// The selector after each symbol keeps a phone from drawing it as an emoji.
const SUIT_SYMBOLS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

/** As the card's corner shows it: "10♠". @param {string} card */
export function shortName([rank, suit]) {
  const letter = (cyrillicIndices() && Reflect.get(CYRILLIC, rank)) || rank.replace("T", "10");
  return letter + Reflect.get(SUIT_SYMBOLS, suit);
}

export const pointWords = wordList(import.meta.url, {
  /** @type {(card: string, onto: string | null) => string} */
  move: (card, onto) => (onto ? `${card} on ${onto}` : `${card} into an empty column`),
  /** @type {(move: string, effects: string[]) => string} */
  sentence: (move, effects) => `${move} ${effects.join(" and ")}.`,
  /** @type {Record<NonNullable<import("../rules/points.js").Point["gain"]>, (run: number) => string>} */
  gains: {
    set: () => "completes a set",
    turn: () => "uncovers a face-down card",
    empty: () => "empties a column",
    join: (run) => `makes a run of\u00a0${run}`,
    fill: () => "fills it for the deal",
  },
  /** Names a card that looks the same as one already named. @type {(name: string, card: string) => string} */
  another: (name) => `another ${name}`,
  /** @type {(freed: string, taker: string | null) => string} */
  frees: (freed, taker) => (taker ? `frees ${freed} for ${taker}` : `frees ${freed} to move`),
});

/** @param {import("../rules/points.js").Point} point */
export const describeCards = ({ card, onto }) =>
  pointWords.move(shortName(card), onto && shortName(onto));

/** A move with no point that the rules can show is only named. @param {import("../rules/points.js").Point} point */
export function describePoint(point) {
  const { card, onto, gain, run, freed, taker } = point;
  /** @param {string} it */
  const name = (it) =>
    it === card || it === onto ? pointWords.another(shortName(it), it) : shortName(it);
  const effects = [
    ...(gain ? [pointWords.gains[gain](run)] : []),
    ...(freed ? [pointWords.frees(name(freed), taker && shortName(taker))] : []),
  ];
  const move = describeCards(point);
  return effects.length ? pointWords.sentence(move, effects) : `${move}.`;
}
