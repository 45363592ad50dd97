// What a line of play achieves, for hints and for the coach.

import { wordList } from "./language.js";

/** @typedef {{moves: number, column: number, cards: number}} Figures the column counts from 1 */

const NUMBERS = "No One Two Three Four Five Six Seven Eight Nine".split(" ");

/** @param {number} moves @param {string} singular @param {string} plural */
const movesDo = (moves, singular, plural) =>
  moves === 1 ? `One move ${singular}` : `${NUMBERS[moves] ?? moves} moves ${plural}`;

/** @type {Record<import("../api/protocol.js").Purpose["kind"], (figures: Figures) => string>} */
const purposes = {
  wins: ({ moves }) => `${movesDo(moves, "wins", "win")} the game.`,
  collects_set: ({ moves }) => `${movesDo(moves, "completes", "complete")} a set.`,
  empties_column: ({ moves, column }) =>
    `${movesDo(moves, "empties", "empty")} column\u00a0${column}.`,
  turns_card: ({ moves, column }) =>
    `${movesDo(moves, "turns", "turn")} over a card in column\u00a0${column}.`,
  joins_run: ({ moves, cards }) =>
    `${movesDo(moves, "joins", "join")} a run of ${cards} in one suit.`,
  fills_column: ({ moves, column }) => `${movesDo(moves, "fills", "fill")} column\u00a0${column}.`,
  builds: ({ moves, column }) => `${movesDo(moves, "builds", "build")} on column\u00a0${column}.`,
  deal: () => "Time to deal.",
};

export const lineWords = wordList(import.meta.url, {
  purposes,
  thenDeal: "Then deal.",
  show: "Show",
  previewing: "This is a preview. The cards will go back.",
  aDeal: "A deal from the stock.",
});

/**
 * @param {import("../api/protocol.js").Purpose} purpose
 * @param {import("../api/protocol.js").Command[]} line
 */
export function describeLine({ kind, moves, column, cards }, line) {
  const say = lineWords.purposes[kind] ?? lineWords.purposes.builds;
  const sentence = say({ moves, column: (column ?? 0) + 1, cards: cards ?? 0 });
  return moves && line.at(-1)?.type === "deal" ? `${sentence} ${lineWords.thenDeal}` : sentence;
}
