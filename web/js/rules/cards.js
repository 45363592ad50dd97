// Cards are two-letter strings, a rank and a suit: "TS" is the ten of spades.
// This folder is a second copy of the server's rules; tests/rules/test_browser_copy.py compares them.

/** A card, or null for one whose face is not known. @typedef {string | null | undefined} Face */

export const RANKS = "A23456789TJQK";
export const SETS_TO_WIN = 8;

/** From 0 for an ace. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]);

/** @param {Face} card @param {Face} parent */
export const fits = (card, parent) => !!card && !!parent && rankOf(parent) === rankOf(card) + 1;

/** Whether the two move together. @param {Face} card @param {Face} parent */
export const joins = (card, parent) => fits(card, parent) && card?.[1] === parent?.[1];

/** How many cards at the end of a column move together. @param {readonly Face[]} cards */
export function runLength(cards) {
  let start = cards.length - 1;
  while (start > 0 && joins(cards[start], cards[start - 1])) start -= 1;
  return cards.length - Math.max(0, start);
}

/** @param {readonly Face[]} cards */
export const finishesSet = (cards) =>
  cards.length >= RANKS.length && runLength(cards) === RANKS.length;
