// One card on the screen. Its style always holds where it belongs, and an animation only shows
// the way there, so cutting one short can never strand it.

import { settings } from "../player/settings.js";
import { CARD_HEIGHT, drawFace, shape } from "./art.js";

/** @typedef {import("./layout.js").Point} Point */

export const GLIDE_MS = 230;
const TURN_MS = 220;
const EASE = "cubic-bezier(.25, .8, .3, 1)";
/** How many times as long every flight, turn and wait takes. */
const PACES = { slow: 1.6, normal: 1, fast: 0.5, off: 0 };

/** @param {number} milliseconds at the normal speed */
export const paced = (milliseconds) => milliseconds * PACES[settings.animation];

/** @param {Point} point */
export const translate = ({ x, y }) => `translate(${x}px, ${y}px)`;

/** @param {string} className */
export function layer(className) {
  const element = document.createElement("div");
  element.className = className;
  return element;
}

/**
 * Some browsers force every background dark, whatever the page asks, but leave drawings alone.
 * So the paper is part of the drawing too.
 * @param {Node} face
 */
function onPaper(face) {
  const paper = shape("rect", { class: "paper", width: 100, height: CARD_HEIGHT, rx: 7.5 });
  face.insertBefore(paper, face.firstChild);
  return face;
}

export class Card {
  element = layer("card");
  /** @type {string | null} */
  face = null;
  /** The pile that it was last put on. */
  pile = -1;
  /** @type {Point} */
  spot = { x: NaN, y: NaN };
  z = 0;
  #back = layer("back");
  #front = layer("front");
  #picture = "";
  /** @type {Animation[]} */
  #travel = [];
  /** @type {Animation[]} */
  #turn = [];
  #leavesAt = 0;
  #pendingTurn = 0;
  /** @type {(() => void) | null} */
  #brush = null;
  #squeeze = 1;
  /** @type {Card | null} */
  #coveredBy = null;

  constructor() {
    this.element.dataset.side = "back";
    this.element.append(this.#back, this.#front);
  }

  /** Where the eye sees it now, which differs from `spot` in mid-flight. @returns {Point} */
  seenAt() {
    if (this.#travel[0]?.playState !== "running") return this.spot;
    const { e: x, f: y } = new DOMMatrix(getComputedStyle(this.element).transform);
    return { x, y };
  }

  /** @param {Point} spot */
  put(spot) {
    for (const animation of this.#travel.splice(0)) animation.cancel();
    this.#leavesAt = 0;
    this.spot = spot;
    this.element.style.transform = translate(spot);
  }

  /** @param {number} z */
  stack(z) {
    if (z !== this.z) this.element.style.zIndex = `${(this.z = z)}`;
  }

  /**
   * Glides to `spot`. While it waits to leave it lies at height `z`, and makes for `via` if given.
   * @param {Point} from
   * @param {Point} spot
   * @param {{wait?: number, z?: number, via?: Point}} route
   */
  glide(from, spot, { wait = 0, z, via }) {
    this.put(spot);
    this.#leavesAt = performance.now() + paced(wait);
    const last = via ?? from;
    const duration =
      wait + GLIDE_MS + Math.min(110, Math.hypot(spot.x - last.x, spot.y - last.y) / 8);
    const frames = [
      { transform: translate(from), easing: EASE, offset: 0 },
      { transform: translate(last), offset: Math.min(wait, GLIDE_MS) / duration },
      { transform: translate(last), easing: EASE, offset: wait / duration },
      { transform: translate(spot), offset: 1 },
    ];
    this.#travel.push(this.element.animate(frames, paced(duration)));
    if (wait && z !== undefined)
      this.#travel.push(this.element.animate({ zIndex: [z, z] }, paced(wait)));
  }

  /** @param {import("./art.js").FaceSize} size @param {boolean} cyrillic */
  paint(size, cyrillic) {
    const picture = `${this.face}${size}${cyrillic}`;
    if (!this.face || picture === this.#picture) return;
    this.#picture = picture;
    const face = this.face;
    this.#brush = () => this.#front.replaceChildren(onPaper(drawFace(face, size, cyrillic)));
    if (!this.#pendingTurn) this.#finishPainting();
  }

  #finishPainting() {
    this.#brush?.();
    this.#brush = null;
  }

  /**
   * Reduces the card to its index while another lies on it.
   * @param {Card | null} other it may still be on its way
   * @param {number} squeeze scales the index
   */
  cover(other, squeeze) {
    if (squeeze !== this.#squeeze)
      this.element.style.setProperty("--squeeze", `${(this.#squeeze = squeeze)}`);
    if (other === this.#coveredBy) return;
    this.#coveredBy = other;
    const update = () => this.element.classList.toggle("covered", this.#coveredBy !== null);
    const flight = other && other.#travel[0];
    if (flight?.playState === "running") flight.onfinish = flight.oncancel = update;
    else update();
  }

  /**
   * Shows a face, or the back. A card that is waiting to fly turns as it leaves.
   * @param {string | null} face
   * @param {boolean} animate
   * @param {number} wait
   */
  turn(face, animate, wait = 0) {
    if (face === this.face) return;
    const turns = !face !== !this.face;
    this.face = face;
    if (face) this.element.dataset.card = face;
    else delete this.element.dataset.card;
    this.#endTurn();
    if (!turns || !animate) return;
    // Ten faces and twenty new layers in one frame would stall a slow phone, so none is made early.
    const delay = Math.max(paced(wait), this.#leavesAt - performance.now());
    this.element.dataset.side = face ? "back" : "front";
    if (delay > 0) this.#pendingTurn = setTimeout(() => this.#beginTurn(), delay);
    else this.#beginTurn();
  }

  #beginTurn() {
    clearTimeout(this.#pendingTurn);
    this.#pendingTurn = 0;
    this.#finishPainting();
    this.element.dataset.side = "both";
    const [hidden, shown] = this.face ? [this.#back, this.#front] : [this.#front, this.#back];
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration: paced(TURN_MS), fill: "both", easing: "ease-in-out" };
    this.#turn = [
      hidden.animate({ transform: ["scaleX(1)", "scale(0, 1.06)", "scaleX(0)"] }, timing),
      shown.animate({ transform: ["scaleX(0)", "scale(0, 1.06)", "scaleX(1)"] }, timing),
    ];
    this.#turn[0].onfinish = () => this.#endTurn();
  }

  #endTurn() {
    clearTimeout(this.#pendingTurn);
    this.#pendingTurn = 0;
    for (const animation of this.#turn.splice(0)) {
      animation.onfinish = null;
      animation.cancel();
    }
    this.#finishPainting();
    this.element.dataset.side = this.face ? "front" : "back";
  }

  /** @param {number} reach in pixels */
  shake(reach) {
    const offsets = [0, -1, 1, -0.7, 0.5, 0].map((part) => `${part * reach}px`);
    this.element.animate({ translate: offsets }, { duration: 320, easing: "ease-out" });
  }

  hurry() {
    this.#leavesAt = 0;
    if (this.#pendingTurn) this.#beginTurn();
    for (const animation of [...this.#travel, ...this.#turn]) {
      if (animation.playState === "running") animation.updatePlaybackRate(3);
    }
  }
}
