// Playing by keyboard, and by a screen reader's clicks.

import { settings } from "../player/settings.js";
import { runLength } from "../rules/cards.js";

/** @typedef {import("../board/board.js").Place} Place */

/** A held key stops repeating while this many of its commands are unanswered. */
const REPEAT_BACKLOG = 2;

/**
 * Whether a key press is meant for a text field or a dialog, not for the game.
 * @param {KeyboardEvent} event
 */
export function keyIsTaken({ target, isComposing, key }) {
  // A slider needs only the arrows.
  const fields = key?.startsWith("Arrow") ? "input" : "input:not([type=range])";
  const typing =
    target instanceof HTMLElement &&
    (target.isContentEditable || target.matches(`${fields}, textarea, select`));
  return typing || isComposing || !!document.querySelector("dialog[open]");
}

/**
 * The Latin letter, digit or "?" that a key stands for: what it types or, in a layout such as
 * the Russian one, what it would type on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ key, code, shiftKey }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  if (/^[?؟？]$/.test(key) || (code === "Slash" && shiftKey && /^\P{ASCII}$/u.test(key)))
    return "?";
  if (code.startsWith("Key") && /^[\p{L}\p{M}]+$/u.test(key) && /\P{ASCII}/u.test(key))
    return code.slice(3).toLowerCase();
  return /^Digit\d$/.test(code) ? code.slice(5) : key;
}

/** @param {import("./table.js").Table} table */
export function bindKeyboard(table) {
  const { board, game, spots, selection, signal } = table;
  /** The player is moving the focus with Tab, and has not touched the screen or the mouse since. */
  let tabbing = false;
  /** @param {Place} place */
  const follow = (place) => spots.focus(place);

  /** Focuses the longest run of a column. @param {number} column */
  function enter(column) {
    board.fan(null);
    follow({
      column,
      index: board.piles[column].length - runLength(game.state.columns[column].up),
    });
  }

  /** One column's number selects its run, and the next says where that goes. @param {number} column */
  function typeColumn(column) {
    if (!selection.place) {
      enter(column);
      if (game.canAct) selection.set(spots.cursor);
      return;
    }
    const { column: from, index } = selection.place;
    selection.clear();
    if (column === from) {
      table.tap({ column, index }, follow);
      return;
    }
    // Only one card of a run can go on a given parent, so that part of the run is meant.
    const fitting = board.piles[from].findIndex(
      (_, i) => i >= index && table.runAt({ column: from, index: i })?.legal.includes(column),
    );
    // Failing that, it may be a card further up, with mixed suits on it.
    const deeper = () =>
      board.piles[from].findLastIndex(
        (_, i) => i <= index && table.longMoves?.mayReach({ column: from, index: i }, column),
      );
    const meant = fitting < 0 ? deeper() : fitting;
    table.moveTo({ column: from, index: meant < 0 ? index : meant }, column, follow);
  }

  /** @param {string} key @param {boolean} onTable */
  function arrow(key, onTable) {
    const { column, index } = spots.cursor;
    if (!onTable) enter(column);
    else if (key === "ArrowLeft" || key === "ArrowRight")
      enter((column + (key === "ArrowLeft" ? 9 : 1)) % 10);
    else {
      if (board.cramped(column)) board.fan(column);
      follow({ column, index: index + (key === "ArrowUp" ? -1 : 1) });
    }
    // For one who chooses the place too, the arrows lead on to it.
    if (settings.tap === "choose" || !selection.place) return;
    if (spots.cursor.column === column) selection.set(spots.cursor);
    else selection.clear();
  }

  /**
   * Space presses a focused control, unless it is a card, or a button around the table that merely
   * kept the focus after a click.
   * @param {KeyboardEvent} event
   */
  function spaceDeals({ target }) {
    const control = target instanceof Element && target.closest("button, summary");
    const atTable =
      !control ||
      spots.placeOf(control) ||
      (!tabbing && control.closest(".screen > :not(.tray, .notice)"));
    return game.canAct && !!atTable;
  }

  /** @param {KeyboardEvent} event @returns {(() => unknown) | null} */
  function actionFor(event) {
    const key = shortcutOf(event);
    /** @param {() => unknown} action */
    const once = (action) => () => event.repeat || action();
    /** @param {() => unknown} action */
    const paced = (action) => () => (event.repeat && game.backlog >= REPEAT_BACKLOG) || action();
    if (event.ctrlKey || event.metaKey) {
      if (key === "z") return paced(() => (event.shiftKey ? table.redo() : table.undo()));
      return key === "y" ? paced(() => table.redo()) : null;
    }
    if (key === " " && spaceDeals(event)) return once(() => table.deal());
    if (key === "h") return once(() => table.hint());
    if (/^\d$/.test(key))
      return once(() => game.whenReady(() => typeColumn((Number(key) + 9) % 10)));
    if (key.startsWith("Arrow")) return () => arrow(key, !!spots.placeOf(event.target));
    return key === "Escape" ? () => (selection.clear(), board.fan(null)) : null;
  }

  addEventListener(
    "keydown",
    (event) => {
      tabbing ||= event.key === "Tab" && !document.querySelector("dialog[open]");
      const action =
        event.altKey || event.defaultPrevented || keyIsTaken(event) ? null : actionFor(event);
      if (!action) return;
      event.preventDefault();
      action();
    },
    { signal },
  );
  addEventListener("pointerdown", () => (tabbing = false), { signal });
  // Firefox presses a focused button when Space comes up, whatever became of it going down.
  addEventListener(
    "keyup",
    (event) =>
      event.key === " " && spaceDeals(event) && !keyIsTaken(event) && event.preventDefault(),
    { signal },
  );

  // A click with no press before it comes from Enter or from a screen reader.
  let pressed = false;
  // It listens before anything else, since a press that the table ignores still ends in a click.
  addEventListener(
    "pointerdown",
    (event) => (pressed = event.composedPath().includes(board.element)),
    { capture: true, signal },
  );
  spots.element.addEventListener(
    "click",
    ({ target, detail }) => {
      const place = (!detail || !pressed) && spots.placeOf(target);
      if (place) table.press(place, follow);
      pressed = false;
    },
    { signal },
  );
}
