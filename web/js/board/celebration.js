// A win: the cards stream out of home, wheel in rings under a fall of gold, and return.

import { reducedMotion } from "../player/settings.js";
import { drawSuit } from "./art.js";
import { layer, translate } from "./card.js";
import { HOME } from "./piles.js";

const DURATION_MS = 9000;
const STAGGER_MS = 12;
const STEPS = 30;
/** The part of its time that a card takes to reach its ring, and again to return. */
const APPROACH = 0.08;
/** From the outside in: how many cards a ring holds, how far out it lies, and how it turns. */
const RINGS = [
  { cards: 52, reach: 1, spin: 0.45 },
  { cards: 39, reach: 0.7, spin: -0.55 },
  { cards: 13, reach: 0.34, spin: 0.8 },
];
const CONFETTI = 36;

/** @typedef {import("./board.js").Board} Board */

/** @param {Board} board */
function wheel({ frame, piles }) {
  const { width, height, cardWidth, cardHeight } = frame;
  // Large cards shrink, to leave felt between the rings.
  const scale = Math.min(1, (Math.min(width, height) * 0.115) / cardHeight);
  const centre = { x: (width - cardWidth) / 2, y: (height - cardHeight) / 2 };
  const inset = cardHeight * scale * 0.65;
  const radius = {
    x: Math.min(width / 2 - inset, height * 0.7),
    y: Math.min(height / 2 - inset, width * 0.7),
  };
  const seats = RINGS.flatMap((ring) =>
    Array.from({ length: ring.cards }, (_, seat) => ({ ...ring, turn: seat / ring.cards })),
  );

  return [...piles[HOME]].reverse().map((card, order) => {
    const { turn, reach, spin } = seats[order];
    const delay = order * STAGGER_MS;
    // A late starter joins where its seat has got to by then, which keeps the ring closed.
    const late = delay / DURATION_MS / (1 - 2 * APPROACH);
    const orbit = Array.from({ length: STEPS + 1 }, (_, step) => {
      const angle = 2 * Math.PI * (turn - 0.5 + spin * (late + step / STEPS));
      const point = {
        x: centre.x + reach * radius.x * Math.sin(angle),
        y: centre.y - reach * radius.y * Math.cos(angle),
      };
      return {
        transform: `${translate(point)} rotate(${angle}rad) scale(${scale})`,
        offset: APPROACH + ((1 - 2 * APPROACH) * step) / STEPS,
      };
    });
    const transform = `${translate(card.spot)} rotate(0rad) scale(1)`;
    const atHome = { transform, easing: "ease-out" };
    return card.element.animate([atHome, ...orbit, atHome], { duration: DURATION_MS, delay });
  });
}

/** @param {Board} board */
function confetti({ frame: { width, height } }) {
  const sky = layer("confetti");
  for (let i = 0; i < CONFETTI; i++) {
    const flake = sky.appendChild(layer(""));
    flake.append(drawSuit("SHCD"[i % 4]));
    const [x, drift, size] = [Math.random() * width, Math.random() - 0.5, 0.6 + Math.random()];
    const path = [
      `${translate({ x, y: 0 })} scale(${size}) rotate(0turn)`,
      `${translate({ x: x + drift * 200, y: height + 90 })} scale(${size}) rotate(${drift * 3}turn)`,
    ];
    flake.animate({ transform: path }, { duration: 4200 / size ** 0.5, delay: i * 110 });
  }
  return sky;
}

/** @param {Board} board @param {AbortSignal} signal */
export function celebrate(board, signal) {
  // At the slow speed the last set may still be on its way home.
  const flights = board.piles[HOME].flatMap(({ element }) => element.getAnimations());
  Promise.allSettled(flights.map(({ finished }) => finished)).then(
    () => reducedMotion() || signal.aborted || dance(board, signal),
  );
}

/** @param {Board} board @param {AbortSignal} signal */
function dance(board, signal) {
  const animations = wheel(board);
  const sky = board.element.appendChild(confetti(board));
  const stop = () => {
    for (const animation of animations) animation.cancel();
    sky.remove();
    board.element.classList.remove("celebrating");
  };
  board.element.classList.add("celebrating");
  animations[animations.length - 1].onfinish = stop;
  addEventListener("resize", stop, { once: true, signal });
  board.element.addEventListener("pointerdown", stop, { once: true, signal });
}
