// The table for a screen reader and for the keyboard's focus: a named group for each column, and
// an invisible button over the visible part of each face-up card.

import { fit } from "../board/board.js";
import { runLength } from "../rules/cards.js";
import { cardName, tableWords } from "../i18n/table.js";
import { reducedMotion } from "../player/settings.js";
import { h } from "../ui/dom.js";

/**
 * @typedef {import("../board/board.js").Place} Place
 * @typedef {import("../api/protocol.js").State} State
 */

/** About when a deal has landed. */
const AFTER_DEAL_MS = 700;

export class Spots {
  /** The one card that Tab stops at. @type {Place} */
  cursor = { column: 0, index: Infinity };
  #groups = Array.from({ length: 10 }, () => h("div", { role: "group" }));
  #summary = h("p", { class: "visually-hidden" });
  /** Only for the mouse's cursor: the keyboard has the Deal button. */
  #stock = h("div", { class: "spot" });
  /** What each group was last made from. @type {string[]} */
  #drawn = [];
  #dealsLeft = 0;
  #lateDraw = 0;
  #board;

  /** @param {import("../board/board.js").Board} board @param {AbortSignal} signal */
  constructor(board, signal) {
    this.#board = board;
    this.element = h(
      "div",
      { role: "group", "aria-label": tableWords.table, "aria-description": tableWords.keysHelp },
      this.#summary,
      this.#stock,
      ...this.#groups,
    );
    board.element.append(this.element);
    board.addEventListener("draw", () => this.#drawSoon(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#lateDraw));
    this.element.addEventListener("focusin", ({ target }) =>
      this.#moveCursor(this.placeOf(target) ?? this.cursor),
    );
  }

  /**
   * The card that a button stands for; an empty column's has index 0.
   * @param {EventTarget | null} target
   * @returns {Place | null}
   */
  placeOf(target) {
    if (this.#lateDraw) this.#draw();
    const column = this.#groups.findIndex(
      (group) => target instanceof Element && target.parentElement === group,
    );
    if (column < 0) return null;
    return {
      column,
      index:
        this.#firstIndex(column) +
        [...this.#groups[column].children].indexOf(/** @type {Element} */ (target)),
    };
  }

  /** Focuses the face-up card nearest to a place. @param {Place} place */
  focus(place) {
    if (this.#lateDraw) this.#draw();
    const button = this.#buttonAt(place);
    // A button that has the focus already gets no `focusin`.
    this.#moveCursor(this.placeOf(button) ?? place);
    button.focus({ preventScroll: true });
  }

  /** @param {number} column */
  #firstIndex(column) {
    return Math.max(0, this.#board.piles[column].length - this.#groups[column].children.length);
  }

  /** @param {Place} place */
  #buttonAt({ column, index }) {
    const { children } = this.#groups[column];
    return /** @type {HTMLElement} */ (
      children[Math.min(Math.max(0, index - this.#firstIndex(column)), children.length - 1)]
    );
  }

  /** @param {Place} place */
  #moveCursor(place) {
    this.cursor = place;
    this.element.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    this.#buttonAt(place).tabIndex = 0;
  }

  /** A deal changes every column, which can wait for the cards unless the focus is among them. */
  #drawSoon() {
    const dealsLeft = this.#board.view?.deals_left ?? 0;
    const dealt = dealsLeft < this.#dealsLeft;
    this.#dealsLeft = dealsLeft;
    if (reducedMotion() || this.element.querySelector(":focus-visible")) this.#draw();
    else if (dealt) this.#lateDraw ||= setTimeout(() => this.#draw(), AFTER_DEAL_MS);
    else if (!this.#lateDraw) this.#draw();
  }

  #draw() {
    clearTimeout(this.#lateDraw);
    this.#lateDraw = 0;
    const board = this.#board;
    if (!board.view) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.#summary.textContent = tableWords.summary(board.view.home.length, board.view.deals_left);
    fit(this.#stock, board.box("stock"));
    this.#stock.classList.toggle("movable", board.view.deals_left > 0);
    board.view.columns.forEach(({ down, up }, column) => {
      const drawn = JSON.stringify([down, up, board.box({ column, index: 0 })]);
      if (drawn === this.#drawn[column]) return;
      this.#drawn[column] = drawn;
      const group = this.#groups[column];
      group.ariaLabel = down
        ? `${tableWords.column(column)}, ${tableWords.faceDown(down)}`
        : tableWords.column(column);
      const wanted = Math.max(1, up.length);
      while (group.children.length > wanted) group.lastChild?.remove();
      while (group.children.length < wanted)
        group.append(h("button", { type: "button", class: "spot", tabindex: -1 }));
      const run = runLength(up);
      for (let i = 0; i < wanted; i++) {
        const spot = /** @type {HTMLElement} */ (group.children[i]);
        const count = up.length - i;
        const [card, next] = board.piles[column].slice(down + i);
        const covered = next?.spot.x === card?.spot.x && next;
        const box = card
          ? { ...card.spot, width: board.frame.cardWidth, height: board.frame.cardHeight }
          : board.box({ column });
        fit(spot, covered ? { ...box, height: Math.max(1, next.spot.y - box.y) } : box);
        spot.ariaLabel =
          down + up.length
            ? tableWords.run(cardName(up[i]), count <= run ? count : 1)
            : tableWords.empty;
        spot.classList.toggle("movable", count > 0 && count <= run);
      }
    });
    // The focused button may now stand for another card.
    this.#moveCursor(this.placeOf(document.activeElement) ?? this.cursor);
    if (hadFocus && !this.element.contains(document.activeElement)) this.focus(this.cursor);
  }
}

/** A move in words. @param {import("../api/protocol.js").MoveCommand} move @param {State} before */
export function describeMove({ from, to, count }, before) {
  return tableWords.moved(
    tableWords.run(cardName(before.columns[from].up.at(-count)), count),
    from,
    to,
  );
}

/**
 * What a command did, in words.
 * @param {import("../api/protocol.js").Command} command
 * @param {State} before
 * @param {State} after
 */
export function narrate(command, before, after) {
  const tops = after.columns.map(({ up }) => cardName(up.at(-1)));
  const collected = after.home.length > before.home.length;
  const plain = {
    deal: tableWords.dealt(tops.join(", ")),
    undo: tableWords.undone,
    redo: tableWords.redone,
  };
  return [
    command.type === "move" ? describeMove(command, before) : plain[command.type],
    ...(collected ? [tableWords.collected(after.home.length)] : []),
    ...after.columns.flatMap(({ down }, column) =>
      down < before.columns[column].down ? tableWords.turned(tops[column]) : [],
    ),
  ].join(" ");
}
