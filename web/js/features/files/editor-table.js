// Draws a draft. `Board` cannot, since it always lays out a whole pack.

import { drawFace, drawSuit } from "../../board/art.js";
import { cyrillicIndices } from "../../i18n/language.js";
import { cardName, tableWords } from "../../i18n/table.js";
import { RANKS } from "../../rules/cards.js";
import { fill, h } from "../../ui/dom.js";
import { cardWords } from "./card-words.js";
import { COLUMNS, copiesLeft, hiddenCards, suitsInPlay } from "./draft.js";
import { editorWords } from "./editor-words.js";
import { rankLabel } from "./keypad.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {{column: number, index: number}} Cursor the next card goes after `index` face-up ones
 */

/** From this width on, a card's face has its pips. */
const MEDIUM_CARD_PX = 50;

/** @param {(column: number, index: number | null) => void} onTap `index` is just after the tapped card */
export function draftTable(onTap) {
  const columns = Array.from({ length: COLUMNS }, (_, column) => {
    /** @param {MouseEvent} event */
    function onclick({ target }) {
      const after = /** @type {Element} */ (target).closest("[data-after]");
      onTap(column, after ? Number(after.getAttribute("data-after")) : null);
    }
    return h("button", { type: "button", class: "draft-column", onclick });
  });
  const element = h("div", { class: "draft-columns" }, ...columns);

  /** @param {Draft} draft @param {Cursor | null} cursor */
  function show(draft, cursor) {
    const size = columns[0].clientWidth < MEDIUM_CARD_PX ? "small" : "medium";
    const left = copiesLeft(draft);
    element.dataset.size = size;
    draft.columns.forEach(({ down, up }, column) => {
      const cards = up.map((card, i) =>
        h(
          "span",
          { class: left(card) < 0 ? "laid surplus" : "laid", "data-after": i + 1 },
          drawFace(card, size, cyrillicIndices()),
        ),
      );
      const isCurrent = cursor?.column === column;
      if (isCurrent) cards.splice(cursor.index, 0, h("span", { class: "laid cursor" }));
      const backs = down.map((_, i) =>
        h(
          "span",
          { class: "laid face-down", "data-after": 0 },
          i === down.length - 1 && h("b", {}, `${down.length}`),
        ),
      );
      const pile = [...backs, ...cards];
      if (!pile.length) pile.push(h("span", { class: "laid vacant" }));
      fill(columns[column], h("small", {}, `${column + 1}`), " ", ...pile);
      const names = [down.length && tableWords.faceDown(down.length), ...up.map(cardName)];
      const held = names.filter(Boolean).join(", ") || tableWords.empty;
      columns[column].ariaLabel = `${tableWords.column(column)}: ${held}`;
      columns[column].ariaPressed = `${isCurrent}`;
    });
    element.querySelector(".cursor")?.scrollIntoView({ block: "nearest" });
  }
  return { element, show };
}

/** How many of each card are yet to be placed. @param {Draft} draft */
export function remainingCards(draft) {
  const left = copiesLeft(draft);
  const known = hiddenCards(draft).filter(Boolean).length;
  /** @param {string} suit @param {number} i */
  const row = (suit, i) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        drawSuit(suit),
        h("span", { class: "visually-hidden" }, cardWords.suits[i]),
      ),
      ...[...RANKS].map((rank) => {
        const copies = left(rank + suit);
        return h("td", { class: copies <= 0 && "none" }, `${copies}`);
      }),
    );
  const ranks = [...RANKS].map((rank) => h("th", { scope: "col" }, rankLabel(rank)));
  return [
    h(
      "table",
      { class: "remaining", "aria-label": editorWords.remaining },
      h("tr", {}, h("td"), ...ranks),
      ...suitsInPlay(draft.suits).map(row),
    ),
    h("p", { class: "soft" }, known ? editorWords.knownHidden(known) : editorWords.remainingNote),
  ];
}
