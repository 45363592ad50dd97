// Naming a card in two taps, a rank and then a suit; in a one-suit game, in one.

import { drawSuit } from "../../board/art.js";
import { cyrillicIndices } from "../../i18n/language.js";
import { cardName } from "../../i18n/table.js";
import { RANKS } from "../../rules/cards.js";
import { keyIsTaken, shortcutOf } from "../../table/keyboard.js";
import { h, icon, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { cardWords } from "./card-words.js";
import { suitsInPlay } from "./draft.js";

loadStyles("keypad.css", import.meta.url);

/** @param {string} rank */
export const rankLabel = (rank) =>
  (cyrillicIndices() && { A: "Т", J: "В", Q: "Д", K: "К" }[rank]) || rank.replace("T", "10");

/** @param {string} card */
export const cardLabel = (card) => rankLabel(card[0]) + "♠♥♦♣"["SHDC".indexOf(card[1])];

/**
 * Every press counts, however soon after the last: two eights in a row are ordinary.
 * @param {Parameters<typeof h>[1]} attributes
 * @param {() => void} onclick
 * @param {import("../../ui/dom.js").Child[]} content
 */
export const key = (attributes, onclick, ...content) =>
  h("button", { type: "button", class: "key", onclick, ...attributes }, ...content);

/** @param {string} label @param {() => void} action */
export const eraseKey = (label, action) =>
  key({ class: "key erase", "aria-label": label, title: label }, action, icon(ICONS.erase));

export class Keypad {
  /** @type {string[]} */
  #suits = [];
  /** @type {(card: string) => number} */
  #left = () => 0;
  /** @type {string | undefined} */
  #rank;
  #rankKeys = [...RANKS].map((rank) => key({ "data-rank": rank }, () => this.#pressRank(rank)));
  #suitKeys = suitsInPlay(4).map((suit) =>
    key({ "data-suit": suit }, () => this.#pressSuit(suit), h("span"), drawSuit(suit)),
  );
  #onCard;

  /**
   * It takes the keyboard too, while its ranks are on show.
   * @param {(card: string) => void} onCard is given only a card of which a copy is left
   * @param {HTMLElement} erase the key after the king
   * @param {AbortSignal} signal
   */
  constructor(onCard, erase, signal) {
    this.#onCard = onCard;
    this.ranks = h("div", { class: "ranks" }, ...this.#rankKeys, erase);
    this.suits = h("div", { class: "suit-keys" }, ...this.#suitKeys);
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (keyIsTaken(event) || !this.ranks.offsetParent) return;
      const typed = shortcutOf(event).toUpperCase().replace(/^0$/, "T");
      if ([...RANKS].includes(typed)) this.#pressRank(typed);
      else if (this.#suits.includes(typed)) this.#pressSuit(typed);
      else if (event.key === "Backspace") erase.click();
      else if (typed !== "1") return; // the first half of a ten
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("keydown", onKey, { signal, capture: true });
  }

  /**
   * @param {number} suits
   * @param {(card: string) => number} left how many copies of a card may still be named
   * @param {string} [rank] is chosen already, so that a suit alone names a card
   */
  show(suits, left, rank) {
    this.#suits = suitsInPlay(suits);
    this.#left = (card) => Math.max(0, left(card));
    this.#rank = suits > 1 ? rank : undefined;
    this.#draw();
  }

  /** The rank that waits for its suit. */
  get rank() {
    return this.#rank;
  }

  /** @param {string} rank */
  #pressRank(rank) {
    if (this.#suits.length === 1) return this.#name(rank + this.#suits[0]);
    this.#rank = rank;
    return this.#draw();
  }

  /** @param {string} suit */
  #pressSuit(suit) {
    if (this.#rank) this.#name(this.#rank + suit);
    else toast(cardWords.rankFirst);
  }

  /** @param {string} card */
  #name(card) {
    if (this.#left(card)) this.#onCard(card);
    else toast(cardWords.noneLeft(cardLabel(card)));
  }

  #draw() {
    /** @param {HTMLElement} element @param {number | null} left */
    function count(element, left) {
      element.dataset.left = `${left ?? ""}`;
      element.classList.toggle("spent", !left);
      element.ariaDescription = left === null ? null : cardWords.left(left);
    }
    const [chosen, hasSuits] = [this.#rank, this.#suits.length > 1];
    this.#rankKeys.forEach((element, i) => {
      const rank = RANKS[i];
      element.textContent = element.ariaLabel = rankLabel(rank);
      element.ariaPressed = hasSuits ? `${rank === chosen}` : null;
      count(
        element,
        this.#suits.reduce((sum, suit) => sum + this.#left(rank + suit), 0),
      );
    });
    this.suits.hidden = !hasSuits;
    this.#suitKeys.forEach((element, i) => {
      const suit = this.#suits[i];
      element.hidden = !suit;
      if (!suit) return;
      element.children[0].textContent = chosen ? rankLabel(chosen) : "";
      element.ariaLabel = chosen ? cardName(chosen + suit) : cardWords.suits[i];
      count(element, chosen ? this.#left(chosen + suit) : null);
    });
  }
}
