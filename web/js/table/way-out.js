// The notice of a game that can go no further, with the ways on that its kind allows.

import { backWords } from "../i18n/going-back.js";
import { menuWords } from "../i18n/menus.js";
import { tableWords } from "../i18n/table.js";
import { button, h, iconButton } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { loadStyles } from "../ui/loading.js";
import { watchForDeadEnd } from "./dead-ends.js";
import { beforeLastDeal } from "./landmarks.js";
import { canGoBack, lineOf, showTimeline } from "./timeline.js";

/**
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {import("../ui/dom.js").Child} Child
 */

loadStyles("menus.css");

/** A notice under the table, which can be put away. @param {string} text @param {Child[]} actions */
export function notice(text, actions) {
  const cross = iconButton(tableWords.close, ICONS.close, () => void element.remove());
  const element = h(
    "div",
    { class: "panel notice" },
    h("p", { role: "alert" }, text),
    cross,
    actions.some(Boolean) && h("div", { class: "actions" }, ...actions),
  );
  return element;
}

/** @param {Screen} screen */
function backButton(screen) {
  const { game, table } = screen;
  const { moves, deals_left } = game.confirmed;
  if (!canGoBack(game) || !moves) return null;
  // The line of a game on the server is fetched only if it is wanted. Most games have five deals.
  const known = game.line?.();
  const hasDealt = known ? beforeLastDeal(known, moves) !== undefined : deals_left < 5;
  if (!hasDealt) return button(tableWords.undo, () => table.undo());
  return button(backWords.beforeDeal, async () => {
    const move = beforeLastDeal(await lineOf(screen), game.state.moves);
    return move === undefined ? showTimeline(screen) : table.travel(move);
  });
}

/**
 * Says so when the game is proven to be over, or a hint finds nothing.
 * @param {Screen} screen
 * @param {() => Child[]} otherWays buttons to follow the one that goes back
 */
export function offerWayOut(screen, otherWays) {
  const { game, table, tray, signal } = screen;
  /** @type {HTMLElement | undefined} */
  let shown;
  let isDead = false;
  let couldUndo = false;

  /** @param {string} text */
  function show(text) {
    const actions = game.isPlayer ? [backButton(screen), ...otherWays()] : [];
    const first = actions.find(Boolean);
    if (first instanceof Element) first.classList.add("primary");
    couldUndo = game.confirmed.can_undo;
    shown?.remove();
    tray.after((shown = notice(text, actions)));
  }

  table.onNoHint = () => show(isDead ? menuWords.stuck : tableWords.noHint);
  game.on("applied", () => isDead || shown?.remove(), signal);
  /** @param {boolean} verdict */
  function hear(verdict) {
    isDead = verdict;
    if (isDead) show(menuWords.stuck);
    else shown?.remove();
  }
  watchForDeadEnd(game, hear, signal);
  game.on(
    "change",
    () => {
      if (!isDead && !game.canAct) shown?.remove();
      if (isDead && shown?.isConnected && couldUndo !== game.confirmed.can_undo)
        show(menuWords.stuck);
    },
    signal,
  );
}
