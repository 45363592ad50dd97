// Proves that a game is over: the stock is empty, and no series of moves turns a card or collects a
// set. It visits every table that moves lead to, so it is meant for a worker.

import { RANKS, rankOf, SETS_TO_WIN } from "./cards.js";

/** A search of this many tables takes about a second, and some 20 MB. */
const MOST_TABLES = 300_000;
const COLUMNS = 10;
const SUITS = "SHDC";

/** The two piles with no face-up card. Moving the last card off a face-down one turns that. */
const [EMPTY, FACE_DOWN] = [0, 1];

/** Gives each different pile of face-up cards a number, so that a table is ten numbers. */
class Piles {
  /** For each pile: its top card, that card's rank, the length of its run, and the pile beneath. */
  card = [-1, -1];
  rank = [-1, -1];
  run = [0, 0];
  beneath = [EMPTY, FACE_DOWN];
  /** @type {Map<number, number>} */
  #withCard = new Map();

  /** @param {number} pile @param {number} card its suit × 16 + its rank */
  add(pile, card) {
    const key = pile * 64 + card;
    let grown = this.#withCard.get(key);
    if (grown === undefined) {
      this.#withCard.set(key, (grown = this.card.length));
      this.card.push(card);
      this.rank.push(card & 15);
      this.run.push(this.card[pile] === card + 1 ? this.run[pile] + 1 : 1);
      this.beneath.push(pile);
    }
    return grown;
  }

  /** `to` with the last `count` cards of `from` on it. @param {number} from @param {number} to @param {number} count */
  moved(from, to, count) {
    for (let card = this.card[from] + count - 1; card >= this.card[from]; card--)
      to = this.add(to, card);
    return to;
  }
}

/** A set of tables in the order in which they were added. The order of their columns is ignored. */
class Tables {
  size = 0;
  /** Ten piles for each table, in rising order. */
  piles = new Int32Array(COLUMNS * 1024);
  /** An open-addressed index into `piles`. It holds each table's number plus one. */
  #slots = new Int32Array(4 * 1024);

  /** @param {Int32Array} table is sorted in place */
  add(table) {
    for (let i = 1; i < COLUMNS; i++) {
      const pile = table[i];
      let j = i;
      for (; j > 0 && table[j - 1] > pile; j--) table[j] = table[j - 1];
      table[j] = pile;
    }
    const slot = this.#slotOf(table, 0);
    if (this.#slots[slot]) return;
    this.piles.set(table, this.size * COLUMNS);
    this.#slots[slot] = ++this.size;
    if (this.size * COLUMNS === this.piles.length) this.#grow();
  }

  /** The slot that holds this table, or the free one where it belongs. @param {Int32Array} table @param {number} at */
  #slotOf(table, at) {
    const { piles } = this;
    const slots = this.#slots;
    let hash = 0;
    for (let i = 0; i < COLUMNS; i++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ table[at + i], 0x9e3779b1);
    for (let slot = hash >>> 8; ; slot++) {
      slot &= slots.length - 1;
      if (!slots[slot]) return slot;
      const other = (slots[slot] - 1) * COLUMNS;
      let same = 0;
      while (same < COLUMNS && piles[other + same] === table[at + same]) same++;
      if (same === COLUMNS) return slot;
    }
  }

  #grow() {
    const before = this.piles;
    this.piles = new Int32Array(2 * before.length);
    this.piles.set(before);
    this.#slots = new Int32Array(2 * this.#slots.length);
    for (let n = 0; n < this.size; n++) this.#slots[this.#slotOf(before, n * COLUMNS)] = n + 1;
  }
}

/**
 * @param {import("./table.js").Table} table
 * @param {number} mostTables
 * @returns {{isDead: boolean, tables: number}} `isDead` only with proof, so a search that gives up
 *   says false. `tables` is how many it met.
 */
export function searchForDeadEnd({ columns, deals_left, home }, mostTables = MOST_TABLES) {
  const isKnown = columns.every(({ down, up }) => up.every(Boolean) && (up.length || !down));
  if (deals_left || home.length === SETS_TO_WIN || !isKnown) return { isDead: false, tables: 0 };
  const piles = new Piles();
  const { rank, run, beneath } = piles;
  const tables = new Tables();
  const next = Int32Array.from(columns, ({ down, up }) =>
    /** @type {string[]} */ (up).reduce(
      (pile, card) => piles.add(pile, SUITS.indexOf(card[1]) * 16 + rankOf(card)),
      down ? FACE_DOWN : EMPTY,
    ),
  );
  tables.add(next);

  const table = new Int32Array(COLUMNS);
  for (let n = 0; n < tables.size; n++) {
    if (tables.size > mostTables) return { isDead: false, tables: tables.size };
    for (let i = 0; i < COLUMNS; i++) table[i] = tables.piles[n * COLUMNS + i];
    for (let from = 0; from < COLUMNS; from++) {
      const source = table[from];
      for (let count = 1, rest = beneath[source]; count <= run[source]; count++) {
        for (let to = 0; to < COLUMNS; to++) {
          // Empty columns sort first, and one of them stands for all.
          const takesIt = table[to] === EMPTY ? to === 0 : rank[table[to]] === rank[source] + count;
          if (!takesIt) continue;
          const built = piles.moved(source, table[to], count);
          if (rest === FACE_DOWN || run[built] === RANKS.length)
            return { isDead: false, tables: tables.size };
          for (let i = 0; i < COLUMNS; i++) next[i] = table[i];
          next[from] = rest;
          next[to] = built;
          tables.add(next);
        }
        rest = beneath[rest];
      }
    }
  }
  return { isDead: true, tables: tables.size };
}
