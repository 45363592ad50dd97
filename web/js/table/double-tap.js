// Tells the second half of a double click or double tap from a new move.

/**
 * @typedef {import("../board/board.js").Place | "deal"} Target
 * @typedef {{x: number, y: number, time: number, finger: boolean}} Tap in the window's coordinates
 */

export const DOUBLE_TAP_MS = 450;
/** How far apart the two halves may land. */
const DRIFT = { mouse: 10, finger: 20 };

/**
 * Outlives a table, since a double click on "Start" ends on the next game's.
 * @type {(Tap & {target: Target | "overlay"}) | null}
 */
let last = null;

/** @param {MouseEvent & {pointerType?: string}} event @returns {Tap} */
export const tapOf = ({ clientX, clientY, timeStamp, pointerType }) => ({
  x: clientX,
  y: clientY,
  time: timeStamp,
  finger: pointerType !== "mouse",
});

/** @param {Tap} tap @param {Tap} before */
const follows = (tap, before) =>
  tap.time - before.time < DOUBLE_TAP_MS &&
  Math.hypot(tap.x - before.x, tap.y - before.y) <= DRIFT[tap.finger ? "finger" : "mouse"];

/** @param {Tap} tap @param {Target} target */
function repeatsLast(tap, target) {
  if (!last || tap.time - last.time >= DOUBLE_TAP_MS) return false;
  const near = follows(tap, last);
  if (last.target === "overlay") return near;
  if (last.target === "deal" || target === "deal") return last.target === target;
  // Only the same card, or one that it has uncovered: a neighbour is a new move however soon.
  return near && target.column === last.target.column && target.index <= last.target.index;
}

/**
 * Notes a tap, and says whether to act on it. One that is ignored does not prolong the wait.
 * @param {Tap} tap
 * @param {Target} target
 */
export function acceptTap(tap, target) {
  if (repeatsLast(tap, target)) return false;
  last = { ...tap, target };
  return true;
}

/** Whether it is the second half of a tap on something that has gone since. @param {Tap} tap */
export const fellThrough = (tap) => last?.target === "overlay" && repeatsLast(tap, "deal");

/** Another action has come between, so the next tap is a new one. */
export function forgetTap() {
  last = null;
}

addEventListener("keydown", forgetTap);
// A dialog, a notice or a whole page may vanish at the first half, leaving the second to land on
// the table or its buttons.
addEventListener("pointerup", (event) => {
  const { target } = event;
  const isControl = target instanceof Element && target.closest("dialog, .tray, button, a");
  if (isControl && !target.closest(".felt, .controls"))
    last = { ...tapOf(event), target: "overlay" };
});

/** What a tap may bring up. A mouse counts its clicks, so dialogs guard against that themselves. */
const ARRIVALS = {
  mouse: ".toast, .tray > *, .notice",
  finger: ".toast, .tray > *, .notice, dialog, .hub",
};
/** The last two taps anywhere, each with what was on show as it landed. @type {(Tap & {shown: Element[]})[]} */
let recent = [];

addEventListener(
  "pointerdown",
  (event) => {
    const shown = [...document.querySelectorAll(ARRIVALS.finger)].filter(
      (each) => !each.matches("[hidden]"),
    );
    recent = [...recent.slice(-1), { ...tapOf(event), shown }];
  },
  { capture: true },
);
// Nothing that appears under a finger takes the second half of its double tap.
addEventListener(
  "click",
  (event) => {
    const [first, second] = recent;
    if (!event.detail || !second || !follows(second, first)) return;
    const kinds = ARRIVALS[second.finger ? "finger" : "mouse"];
    const pressed = event.target instanceof Element && event.target.closest(kinds);
    if (!pressed || first.shown.includes(pressed)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);
