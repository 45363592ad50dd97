// Reads taps and drags, from a finger, a pen or a mouse alike.

import { columnAt, dropColumn } from "../board/layout.js";
import { acceptTap, forgetTap, tapOf } from "./double-tap.js";

/** @typedef {import("../board/layout.js").Point} Point */

/** How far a press may wander and still be a tap. */
const TAP_SLOP = { mouse: 5, finger: 10 };

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {import("./table.js").Table} table */
export function bindPointer(table) {
  const { board, game, selection, signal } = table;
  const { element } = board;

  /**
   * @type {{
   *   pointer: number, time: number, start: Point, tap: import("./double-tap.js").Tap,
   *   place: import("../board/board.js").Place | "stock",
   *   card: object | undefined, grip: Point | null, landing: number | null,
   *   chosen?: import("../board/board.js").Place | null,
   * } | null} `grip` is where the card is held, once a drag has begun
   */
  let press = null;

  /** @param {PointerEvent} event @returns {Point} */
  function pointOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /**
   * The column that a press on the bare felt is meant for. A mouse, which often clicks there for
   * other reasons, can only send a selected run that way.
   * @param {Point} point
   * @param {PointerEvent} event
   */
  function reach(point, { pointerType }) {
    const column = board.fanned === null ? columnAt(board.frame, point) : null;
    if (column === null) return null;
    const reaches = pointerType !== "mouse" && board.piles[column].length > 0;
    return reaches || selection.legal.includes(column) ? table.reach(column) : null;
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    if (event.button !== 0 || press?.grip) return;
    // A second thumb may land before the first has lifted; both taps count.
    if (press) tap(event);
    press = null;
    const start = pointOf(event);
    const found = board.find(start);
    const place = found ?? reach(start, event);
    board.hurry();
    const pile = place && place !== "stock" ? board.piles[place.column] : [];
    const card = place && place !== "stock" ? pile[place.index] : undefined;
    const covered = found && card && card !== pile.at(-1) && !selection.legal.includes(card.pile);
    if (covered && board.fanned === null && board.cramped(card.pile)) {
      if (acceptTap(tapOf(event), { column: card.pile, index: Infinity })) board.fan(card.pile);
    } else if (!place || !game.canAct) {
      board.fan(null);
      selection.clear();
    } else
      press = {
        pointer: event.pointerId,
        time: event.timeStamp,
        start,
        tap: tapOf(event),
        place,
        card,
        grip: null,
        landing: null,
      };
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (press?.pointer !== event.pointerId || press.place === "stock") return;
    const { place, start } = press;
    const point = pointOf(event);
    if (
      !press.grip &&
      distance(point, start) < TAP_SLOP[event.pointerType === "mouse" ? "mouse" : "finger"]
    )
      return;
    const card = board.piles[place.column][place.index];
    const run = card === press.card && table.liftableAt(place);
    if (!run) {
      // The card is locked, which a tap explains, or someone else has just played it.
      if (card === press.card && !press.grip) tap(event);
      end();
      return;
    }
    if (!press.grip) {
      press.grip = { x: start.x - card.spot.x, y: start.y - card.spot.y };
      element.classList.add("dragging");
      // A press that only slides is still a tap, which may be meant for the selected run.
      if (selection.legal.includes(place.column)) press.chosen = selection.place;
      selection.clear();
      board.lift(place);
      board.mark(
        "legal",
        run.legal.map((column) => ({ column })),
      );
    }
    const corner = { x: point.x - press.grip.x, y: point.y - press.grip.y };
    if (!board.carry(corner)) {
      end();
      return;
    }
    const landing = dropColumn(board.frame, corner.x, place.column, run.legal);
    if (landing !== press.landing)
      board.mark("landing", run.legal.includes(landing) ? [{ column: landing }] : []);
    press.landing = landing;
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    if (press?.pointer !== event.pointerId) return;
    const { place, start, grip, landing, card } = press;
    if (place === "stock") {
      if (board.find(pointOf(event)) === "stock") tap(event);
    } else if (board.piles[place.column][place.index] === card) {
      // A hurried tap slides a little; a run carried away and brought back is a change of mind.
      const slid =
        landing === place.column &&
        distance(pointOf(event), start) < 16 &&
        event.timeStamp - press.time < 250;
      if (!grip || slid) tap(event);
      else {
        forgetTap();
        if (landing !== null && landing !== place.column) table.moveTo(place, landing);
      }
    }
    end();
  }

  /** Takes the press for a tap. @param {PointerEvent} event the one that ends it */
  function tap({ timeStamp }) {
    if (!press) return;
    const { place, chosen } = press;
    if (!acceptTap({ ...press.tap, time: timeStamp }, place === "stock" ? "deal" : place)) return;
    if (place === "stock") table.deal();
    else if (chosen) table.moveTo(chosen, place.column);
    else table.press(place);
  }

  function end() {
    const dragged = press?.grip;
    press = null;
    if (!dragged) return;
    element.classList.remove("dragging");
    if (!selection.place) board.mark("legal", []);
    board.mark("landing", []);
    board.release();
  }

  game.on("sent", ({ type }) => (type === "undo" || type === "redo") && forgetTap(), signal);
  element.addEventListener("pointerdown", begin, { signal });
  element.addEventListener("contextmenu", (event) => game.canAct && event.preventDefault(), {
    signal,
  });
  addEventListener("pointermove", drag, { signal });
  addEventListener("pointerup", lift, { signal });
  addEventListener("pointercancel", (event) => press?.pointer === event.pointerId && end(), {
    signal,
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(), { signal });
  for (const interruption of ["blur", "resize"]) addEventListener(interruption, end, { signal });
}
