// Starting positions. Deal N is the same puzzle as PySolFC's Spider game N.

import { RANKS } from "./cards.js";
import { twister } from "./twister.js";

const DECK_SUITS = { 1: "SSSS", 2: "SSHH", 4: "CSHD" };
const FIRST_TWISTER_NUMBER = 32000n;
const ROW = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
/** Cards are dealt to piles; our columns are those piles with the four long ones first. */
const LONG_PILES = [0, 3, 6, 9];
const PILE_OF_COLUMN = [...LONG_PILES, 1, 2, 4, 5, 7, 8];

/**
 * @param {1 | 2 | 4} suits
 * @param {string} number from 1 to 10^20 - 1
 * @returns {import("./moves.js").Position}
 */
export function numberedDeal(suits, number) {
  const below = generator(BigInt(number));
  const cards = [...DECK_SUITS[suits].repeat(2)].flatMap((suit) =>
    [...RANKS].map((rank) => rank + suit),
  );
  for (let i = cards.length - 1; i > 0; i--) {
    const j = below(i + 1);
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  const take = () => /** @type {string} */ (cards.pop());
  const piles = ROW.map(() => /** @type {string[]} */ ([]));
  for (const pile of [ROW, ROW, ROW, ROW, LONG_PILES, ROW].flat()) piles[pile].push(take());
  const rows = Array.from({ length: 5 }, () => ROW.map(take));
  return {
    columns: PILE_OF_COLUMN.map((p) => ({ down: piles[p].slice(0, -1), up: piles[p].slice(-1) })),
    stock: rows.map((row) => PILE_OF_COLUMN.map((pile) => row[pile])),
    home: [],
  };
}

/** Nine digits, as the server's own random deals have. */
export const randomNumber = () => `${1e8 + Math.floor(Math.random() * 9e8)}`;

/** @param {bigint} number @returns {(bound: number) => number} */
function generator(number) {
  if (number >= FIRST_TWISTER_NUMBER) {
    const random = twister(number);
    return (bound) => Math.floor(random() * bound);
  }
  let state = number;
  return (bound) => {
    state = (state * 214013n + 2531011n) % 2n ** 33n;
    return Number((state >> 16n) & 0x7fffn) % bound;
  };
}
