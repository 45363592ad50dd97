// The run that has been chosen, by a tap or a key, and waits to be told its column.

import { cardName, tableWords } from "../i18n/table.js";
import { announce } from "../ui/dom.js";

/** @typedef {import("../board/board.js").Place} Place */

export class Selection {
  /** @type {Place | null} */
  place = null;
  /** The columns that would take it. @type {number[]} */
  legal = [];
  /** @type {object[]} */
  #cards = [];
  #table;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    const { game, signal } = table;
    game.on("sent", () => this.clear(), signal);
    game.on("change", () => this.#follow(), signal);
  }

  /** @param {Place} place one that starts no run clears it */
  set(place) {
    const run = this.#table.liftableAt(place);
    if (!run) return this.clear();
    this.#show(place, run.legal);
    const { face } = this.#table.board.piles[place.column][place.index];
    const columns = run.legal.map((column) => column + 1).join(", ");
    return announce(
      columns
        ? tableWords.picked(tableWords.run(cardName(face), run.count), columns)
        : tableWords.nowhere,
    );
  }

  clear() {
    if (this.place) this.#show(null, []);
  }

  /** It outlives somebody else's move only if that left its cards alone. */
  #follow() {
    if (!this.place) return;
    const run = this.#table.game.canAct && this.#table.liftableAt(this.place);
    const cards = this.#cardsFrom(this.place);
    const same = cards.length === this.#cards.length && cards[0] === this.#cards[0];
    if (!run || !same) this.clear();
    else if (`${run.legal}` !== `${this.legal}`) this.#show(this.place, run.legal);
  }

  /** @param {Place} place */
  #cardsFrom({ column, index }) {
    return this.#table.board.piles[column].slice(index);
  }

  /** @param {Place | null} place @param {number[]} legal */
  #show(place, legal) {
    const { board } = this.#table;
    this.place = place;
    this.legal = legal;
    this.#cards = place ? this.#cardsFrom(place) : [];
    board.mark("picked", place ? [place] : []);
    board.mark(
      "legal",
      legal.map((column) => ({ column })),
    );
  }
}
