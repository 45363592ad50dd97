// The one renderer. It draws any view it is given, at any size, and knows nothing of the network
// or of input: playing, watching and replaying differ only in who calls `show`.

import { runLength } from "../rules/cards.js";
import { cyrillicIndices } from "../i18n/language.js";
import { onSettings, reducedMotion, settings } from "../player/settings.js";
import { Card, GLIDE_MS, layer, translate } from "./card.js";
import {
  columnSpots,
  columnSteps,
  enclose,
  fanSpots,
  homeSpot,
  measure,
  stockBox,
  stockSpot,
} from "./layout.js";
import { facesOf, HOME, rearrange, STOCK } from "./piles.js";

/**
 * @typedef {import("./layout.js").Point} Point
 * @typedef {import("./layout.js").Box} Box
 * @typedef {import("./piles.js").View} View
 * @typedef {{column: number, index: number}} Place a card, counted from the deepest in its column
 * @typedef {{column: number, index?: number} | "stock"} Area from `index`, or the top card, onward
 * @typedef {"glide" | "deal" | "none"} Motion
 */

const DEAL_STAGGER_MS = 42;
const OPENING_STAGGER_MS = 11;
const HOME_STAGGER_MS = 36;
/** Heights only grow, as each card that moves lands above all others. These lie above them all. */
const FANNED_Z = 1e8;
const HELD_Z = 2e8;

/** @param {HTMLElement} element @param {Box} box */
export function fit(element, box) {
  Object.assign(element.style, {
    transform: translate(box),
    width: `${box.width}px`,
    height: `${box.height}px`,
  });
}

/** Sends "draw" whenever it has laid the cards out anew. */
export class Board extends EventTarget {
  element = layer("board");
  frame = measure(0, 0);
  /** @type {View | null} */
  view = null;
  /** Ten columns, the stock, then home. @type {Card[][]} */
  piles = Array.from({ length: 12 }, () => []);
  /** The column that is fanned out. @type {number | null} */
  fanned = null;
  /** The move that a hint or the solver points at. @type {import("../rules/table.js").Move | null} */
  advised = null;
  #cards = layer("cards");
  /** Hints and the coach name columns by these. A small picture of a game has none. @type {HTMLElement[]} */
  #numbers = [];
  #slots = Array.from({ length: 19 }, () => layer("slot"));
  /** @type {Map<string, {areas: Area[], elements: HTMLElement[]}>} */
  #marks = new Map();
  /** @type {Map<Card, number>} */
  #heights = new Map();
  #topHeight = 0;
  /** @type {Card[]} */
  #held = [];
  #resizes = new ResizeObserver(() => this.#measure() && this.#draw("none"));
  #unsubscribe = onSettings(() => (this.#measure(), this.#draw("none")));

  /** @param {HTMLElement} host is filled by the board, so it needs a size of its own */
  constructor(host) {
    super();
    this.piles[STOCK] = Array.from({ length: 104 }, () => new Card());
    this.#cards.setAttribute("aria-hidden", "true");
    if (host.matches(".felt"))
      this.#numbers = Array.from({ length: 10 }, (_, column) =>
        Object.assign(layer("column-number"), { textContent: `${column + 1}` }),
      );
    this.#cards.append(
      ...this.#numbers,
      ...this.#slots,
      layer("veil"),
      ...this.piles[STOCK].map((card) => card.element),
    );
    this.element.append(this.#cards);
    host.append(this.element);
    this.#resizes.observe(this.element);
  }

  destroy() {
    this.#resizes.disconnect();
    this.#unsubscribe();
    this.element.remove();
  }

  /**
   * @param {View} view
   * @param {Motion} motion "deal" lays the whole table out from the stock
   */
  show(view, motion = this.view ? "glide" : "none") {
    // A blind view's columns stay as dealt, so only the opening table adds up to 104 cards.
    if (view.targets === null) view = { ...view, deals_left: 5, home: [] };
    if (!this.frame.width) this.#measure();
    const before = this.piles;
    this.view = view;
    this.piles = rearrange(before, facesOf(view));
    const changed = this.piles.some((pile, place) => pile.length !== before[place].length);
    if (changed) this.fanned = null;
    if (this.#held.some((card) => !this.piles[card.pile].includes(card))) this.#letGo();
    this.#draw(motion);
  }

  /** Speeds up whatever is in the air, so that the player never waits for it. */
  hurry() {
    for (const card of this.piles.flat()) card.hurry();
  }

  /** Whether a column's cards are too thin to read. @param {number} column */
  cramped(column) {
    const { down, up } = this.view?.columns[column] ?? { down: 0, up: [] };
    return columnSteps(this.frame, down, up.length).cramped;
  }

  /** @param {number | null} column */
  fan(column) {
    if (column === this.fanned) return;
    this.fanned = column;
    this.#draw("glide");
  }

  /** @param {Area} area @returns {Box} in pixels from the board's top left corner */
  box(area) {
    if (area === "stock") return stockBox(this.frame, this.view?.deals_left ?? 0);
    const spots = this.piles[area.column].slice(area.index ?? -1).map((card) => card.spot);
    return enclose(
      this.frame,
      spots.length ? spots : [{ x: this.frame.columnX[area.column], y: this.frame.top }],
    );
  }

  /**
   * What lies under a point. The gaps between columns count as their cards.
   * @param {Point} point
   * @returns {Place | "stock" | null}
   */
  find({ x, y }) {
    const slack = (this.frame.pitch - this.frame.cardWidth) / 2 + 1;
    /** @param {Box} box */
    const holds = (box) =>
      x >= box.x - slack && x < box.x + box.width + slack && y >= box.y && y < box.y + box.height;
    for (const column of this.fanned === null ? Array(10).keys() : [this.fanned]) {
      const index = this.piles[column].findLastIndex((card) =>
        holds(enclose(this.frame, [card.spot])),
      );
      if (index >= 0) return { column, index };
    }
    return this.fanned === null && holds(this.box("stock")) ? "stock" : null;
  }

  /**
   * Outlines parts of the table, replacing the last marks of this kind.
   * @param {string} kind styled by the class `mark-<kind>`
   * @param {Area[]} areas
   */
  mark(kind, areas) {
    for (const element of this.#marks.get(kind)?.elements ?? []) element.remove();
    const elements = areas.map(() => layer(`mark mark-${kind}`));
    this.#marks.set(kind, { areas, elements });
    this.#cards.append(...elements);
    this.#drawMarks();
  }

  /** @param {Place} place */
  shake({ column, index }) {
    if (reducedMotion()) return;
    for (const card of this.piles[column].slice(index))
      card.shake(Math.max(3, this.frame.cardWidth * 0.07));
  }

  /** Takes cards in hand: they follow `carry` until `release`. @param {Place} place */
  lift({ column, index }) {
    this.#held = this.piles[column].slice(index);
    this.#held.forEach((card, order) => {
      card.element.classList.add("held");
      card.stack(HELD_Z + order);
    });
    this.fanned = null;
    this.#draw("glide");
  }

  /**
   * @param {Point} point
   * @returns {boolean} false once the cards in hand have been played by someone else
   */
  carry({ x, y }) {
    this.#held.forEach((card, order) => card.put({ x, y: y + order * this.frame.strip * 1.25 }));
    return this.#held.length > 0;
  }

  release() {
    this.#letGo();
    this.#draw("glide");
  }

  #letGo() {
    for (const card of this.#held.splice(0)) {
      card.element.classList.remove("held");
      this.#heights.set(card, ++this.#topHeight);
    }
  }

  /** @returns {boolean} whether the size, the hand or the print has changed */
  #measure() {
    const { clientWidth, clientHeight, style } = this.element;
    const { leftHanded, largePrint } = settings;
    const known = this.frame;
    const sameSize = clientWidth === known.width && clientHeight === known.height;
    if (sameSize && leftHanded === known.leftHanded && largePrint === known.largePrint)
      return false;
    const options = { leftHanded, largePrint, numbered: this.#numbers.length > 0 };
    const frame = (this.frame = measure(clientWidth, clientHeight, options));
    this.fanned = null;
    style.setProperty("--card-width", `${frame.cardWidth}px`);
    style.setProperty("--card-height", `${frame.cardHeight}px`);
    this.element.dataset.size = frame.size;
    const spots = [
      ...frame.columnX.map((x) => ({ x, y: frame.top })),
      stockSpot(frame, 0, 0),
      ...Array.from({ length: 8 }, (_, set) => homeSpot(frame, frame.sideways ? 0 : set)),
    ];
    style.setProperty("--number-size", `${frame.numberSize}px`);
    this.#numbers.forEach((number, column) => (number.style.transform = translate(spots[column])));
    this.#slots.forEach((slot, i) => {
      slot.style.transform = translate(spots[i]);
      slot.classList.toggle("slot-home", i > STOCK);
      slot.classList.toggle("slot-stock", i === STOCK);
      slot.hidden = frame.sideways && i > HOME;
    });
    return true;
  }

  /** @param {View} view @param {number} place @returns {Point[]} */
  #spots(view, place) {
    const { frame } = this;
    const pile = this.piles[place];
    if (place === STOCK)
      return pile.map((_, i) => stockSpot(frame, Math.floor(i / 10), view.deals_left));
    if (place === HOME) return pile.map((_, i) => homeSpot(frame, Math.floor(i / 13)));
    const { down, up } = view.columns[place];
    const spots = columnSpots(frame, place, down, up.length);
    return place === this.fanned
      ? [...spots.slice(0, down), ...fanSpots(frame, place, up.length)]
      : spots;
  }

  /** @param {Motion} motion */
  #draw(motion) {
    const { view, frame } = this;
    if (!view) return;
    const animate = motion !== "none" && !reducedMotion() && !document.hidden;
    const opening = animate && motion === "deal";
    const faces = facesOf(view);
    const cyrillic = cyrillicIndices();
    const spots = this.piles.map((_, place) => this.#spots(view, place));
    // Every read comes before the first write, or each would force a style recalculation.
    const departures = new Map(
      this.piles.flatMap((pile, place) =>
        pile
          .filter(({ spot }, i) => spot.x !== spots[place][i].x || spot.y !== spots[place][i].y)
          .map((card) => /** @type {const} */ ([card, card.seenAt()])),
      ),
    );
    const homeRoutes = this.#homeRoutes();
    const uncoverWait = homeRoutes.size ? GLIDE_MS + 13 * HOME_STAGGER_MS : 0;

    this.piles.forEach((pile, place) => {
      const down = view.columns[place]?.down ?? Infinity;
      pile.forEach((card, index) => {
        const arrived = card.pile !== place;
        let from = departures.get(card);
        let route = homeRoutes.get(card) ?? {};
        if (opening && place < STOCK) {
          from = stockSpot(frame, Math.max(0, view.deals_left - 1), view.deals_left);
          route = { wait: (Math.min(index, 6) * 10 + place) * OPENING_STAGGER_MS };
        } else if (card.pile === STOCK && place < STOCK) {
          route = { wait: place * DEAL_STAGGER_MS };
        }
        // After a jump through a replay, a card may be in its old pile but on a newcomer.
        const sunk = (this.#heights.get(card) ?? 0) < (this.#heights.get(pile[index - 1]) ?? 0);
        if (arrived || sunk) this.#heights.set(card, ++this.#topHeight);
        card.pile = place;

        if (!this.#held.includes(card)) {
          const fanned = place === this.fanned && index >= down;
          card.stack(fanned ? FANNED_Z + index : (this.#heights.get(card) ?? 0));
          if (from && animate && !Number.isNaN(from.x))
            card.glide(from, spots[place][index], route);
          else if (from) card.put(spots[place][index]);
        }
        card.turn(faces[place][index], animate, arrived ? 0 : uncoverWait);
        card.paint(frame.size, cyrillic);
      });
      this.#dress(view, place, spots[place]);
    });
    this.element.classList.toggle("fanned", this.fanned !== null);
    this.#drawMarks();
    this.dispatchEvent(new Event("draw"));
  }

  /**
   * How a pile's cards look for lying where they do: dimmed, covered, or buried out of sight.
   * @param {View} view
   * @param {number} place
   * @param {Point[]} spots
   */
  #dress(view, place, spots) {
    const pile = this.piles[place];
    const { down, up } = view.columns[place] ?? { down: Infinity, up: [] };
    const movable = pile.length - runLength(up);
    const tight = place < STOCK && place !== this.fanned;
    const squeeze = tight ? columnSteps(this.frame, down, up.length).squeeze : 1;
    const packet = place === STOCK ? 10 : place === HOME ? 13 : 1;
    pile.forEach((card, index) => {
      const next = pile[index + 1];
      const covered =
        index >= down && spots[index + 1]?.x === spots[index].x && next !== this.#held[0];
      card.cover(covered ? next : null, covered && !this.#held.includes(card) ? squeeze : 1);
      card.element.classList.toggle("locked", index >= down && index < movable);
      card.element.classList.toggle("buried", (index + 1) % packet > 0);
    });
  }

  /** A finished set first gathers on its king, then leaves a card at a time, ace first. */
  #homeRoutes() {
    /** @type {Map<Card, {wait?: number, z?: number, via?: Point}>} */
    const routes = new Map();
    const home = this.piles[HOME];
    for (let start = 0; start < home.length; start += 13) {
      const set = home.slice(start, start + 13).reverse();
      const king = set[0];
      if (king.pile === HOME || king.pile < 0) continue;
      const base = this.#topHeight + 200;
      let via = king.spot;
      set.forEach((card, order) => {
        const lowest = this.frame.bottom - this.frame.cardHeight;
        via =
          card.pile === king.pile
            ? card.spot
            : { x: via.x, y: Math.min(lowest, via.y + this.frame.strip) };
        routes.set(card, { via, z: base + order, wait: GLIDE_MS + (12 - order) * HOME_STAGGER_MS });
      });
    }
    return routes;
  }

  #drawMarks() {
    for (const { areas, elements } of this.#marks.values()) {
      areas.forEach((area, i) => fit(elements[i], this.box(area)));
    }
  }
}
