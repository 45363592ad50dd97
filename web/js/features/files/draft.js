// A table as far as it has been entered in the editor. Pure: a change makes a new draft.

import { finishesSet, fits, RANKS, SETS_TO_WIN } from "../../rules/cards.js";

/**
 * A null card is unknown. A draft that was read from a text may know some hidden cards.
 * @typedef {object} Draft
 * @property {1 | 2 | 4} suits
 * @property {{down: (string | null)[], up: string[]}[]} columns deepest card first
 * @property {(string | null)[][]} stock
 * @property {string[]} home
 *
 * @typedef {{cause: "surplus", card: string} | {cause: "finishedSet" | "bare", column: number}
 *   | {cause: "tooFew" | "tooMany", count: number}} Flaw
 */

export const COLUMNS = 10;
export const MOST_DEALS = 5;
const PACK = RANKS.length * SETS_TO_WIN;

/** @param {Draft["suits"]} suits @returns {Draft} */
export const emptyDraft = (suits) => ({
  suits,
  columns: Array.from({ length: COLUMNS }, () => ({ down: [], up: [] })),
  stock: [],
  home: [],
});

/** Whether something out of the browser's storage can be used. @param {any} saved @returns {saved is Draft} */
export function isDraft(saved) {
  /** @param {unknown} list @param {RegExp} item */
  const all = (list, item) => Array.isArray(list) && list.every((each) => item.test(`${each}`));
  const [card, hidden] = [/^[A2-9TJQK][SHDC]$/, /^([A2-9TJQK][SHDC]|null)$/];
  return (
    [1, 2, 4].includes(saved?.suits) &&
    [saved.columns, saved.stock].every(Array.isArray) &&
    saved.columns.length === COLUMNS &&
    saved.columns.every((/** @type {any} */ c) => all(c?.down, hidden) && all(c.up, card)) &&
    saved.stock.every((/** @type {any} */ deal) => all(deal, hidden)) &&
    all(saved.home, /^[SHDC]$/)
  );
}

/** @param {number} suits */
export const suitsInPlay = (suits) => [..."SHDC".slice(0, suits)];

/** @param {Draft} draft */
export const hiddenCards = ({ columns, stock }) => [
  ...columns.flatMap(({ down }) => down),
  ...stock.flat(),
];

/** @param {Draft} draft */
const everyCard = (draft) => [
  ...draft.columns.flatMap(({ up }) => up),
  ...hiddenCards(draft),
  ...draft.home.flatMap((suit) => [...RANKS].map((rank) => rank + suit)),
];

/** @param {Draft} draft */
export const isBlank = (draft) => draft.columns.every(({ down, up }) => !down.length && !up.length);

/** How many copies of a card are not yet placed; below zero if too many are. @param {Draft} draft */
export function copiesLeft(draft) {
  const placed = everyCard(draft);
  return (/** @type {string} */ card) =>
    (suitsInPlay(draft.suits).includes(card[1]) ? SETS_TO_WIN / draft.suits : 0) -
    placed.filter((each) => each === card).length;
}

/** @param {Draft} draft @param {number} column @param {Partial<Draft["columns"][number]>} change */
const withColumn = (draft, column, change) => ({
  ...draft,
  columns: draft.columns.map((each, i) => (i === column ? { ...each, ...change } : each)),
});

/** @param {Draft} draft @param {number} column @param {number} count */
export function withFaceDown(draft, column, count) {
  const { down } = draft.columns[column];
  return withColumn(draft, column, {
    down: Array.from({ length: count }, (_, i) => down[i] ?? null),
  });
}

/** @param {Draft} draft @param {number} column @param {number} index @param {string} card */
export function withCard(draft, column, index, card) {
  const { up } = draft.columns[column];
  return withColumn(draft, column, { up: [...up.slice(0, index), card, ...up.slice(index)] });
}

/** @param {Draft} draft @param {number} column @param {number} index */
export const withoutCard = (draft, column, index) =>
  withColumn(draft, column, { up: draft.columns[column].up.filter((_, i) => i !== index) });

/** The next deal is the one that comes or goes. @param {Draft} draft @param {number} count */
export const withDeals = (draft, count) => ({
  ...draft,
  stock: Array.from(
    { length: count },
    (_, i) => draft.stock[draft.stock.length - count + i] ?? Array(COLUMNS).fill(null),
  ),
});

/** @param {Draft} draft @param {string} suit */
export function canGoHome(draft, suit) {
  const left = copiesLeft(draft);
  return draft.home.length < SETS_TO_WIN - 1 && [...RANKS].every((rank) => left(rank + suit) > 0);
}

/** @param {string[]} up */
export const holdsSet = (up) => up.some((_, i) => finishesSet(up.slice(0, i + 1)));

/** What keeps a game from starting: a wrong card first, then whatever is missing. @param {Draft} draft @returns {Flaw | null} */
export function flawOf(draft) {
  const [cards, left] = [everyCard(draft), copiesLeft(draft)];
  const card = cards.find((each) => each && left(each) < 0);
  if (card) return { cause: "surplus", card };
  const finished = draft.columns.findIndex(({ up }) => holdsSet(up));
  if (finished >= 0) return { cause: "finishedSet", column: finished };
  const count = Math.abs(PACK - cards.length);
  if (count) return { cause: cards.length < PACK ? "tooFew" : "tooMany", count };
  const bare = draft.columns.findIndex(({ down, up }) => down.length && !up.length);
  return bare < 0 ? null : { cause: "bare", column: bare };
}

/**
 * A column that no real deal leads to, or -1. Only a deal puts a card on one that it does not fit,
 * so too many of those suggest that the column was entered backwards.
 * @param {Draft} draft
 */
export const unlikelyColumn = ({ columns, stock }) =>
  columns.findIndex(
    ({ up }) =>
      up.filter((card, i) => i && !fits(card, up[i - 1])).length >
      Math.max(0, MOST_DEALS - stock.length),
  );

/**
 * The typed position of docs/programmers/game-files.md.
 * @param {Draft} draft
 * @param {{suits: string, stock: string, home: string}} labels
 * @param {(card: string) => string} name spells a card
 */
export function textOf({ suits, columns, stock, home }, labels, name) {
  /** @param {(string | null)[]} cards */
  const spelled = (cards) =>
    cards.length > 1 && !cards.some(Boolean)
      ? [`?x${cards.length}`]
      : cards.map((card) => (card ? name(card) : "?"));
  // With no bar anywhere, a reader could not tell that every card is face up.
  const isAllUp = columns.every(({ down }) => !down.length);
  const lines = columns.map(({ down, up }, column) => {
    const bar = down.length || (isAllUp && up.length) ? ["|"] : [];
    return `${column + 1}: ${[...spelled(down), ...bar, ...spelled(up)].join(" ") || "-"}`;
  });
  const deals = stock.flat().some(Boolean)
    ? stock.map((deal) => spelled(deal).join(" "))
    : [stock.length];
  const sets = home.map((suit) => name(`A${suit}`).at(-1));
  return [
    `${labels.suits}: ${suits}`,
    ...lines,
    ...deals.map((deal) => `${labels.stock}: ${deal}`),
    `${labels.home}: ${sets.join(" ") || "-"}`,
  ].join("\n");
}
