// The screen of a puzzle or a lesson: a task above the table, and a panel under it.

import { commonWords } from "../i18n/common.js";
import { tableWords } from "../i18n/table.js";
import { fill, h, navigate } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { loadStyles } from "../ui/loading.js";
import { barButton } from "./screen.js";
import { Table } from "./table.js";

/** @typedef {import("../ui/dom.js").Child} Child */

loadStyles("practice.css");

/**
 * Buttons here change as they are pressed, so the rest of a double click must not press another.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
function ignoreStrayClicks(root, signal) {
  /** @type {Element | null} */
  let pressed = null;
  /** @param {MouseEvent} event */
  function check(event) {
    const control = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail > 1 && control !== pressed) event.stopPropagation();
    else pressed = control;
  }
  root.addEventListener("click", check, { capture: true, signal });
}

/**
 * @param {HTMLElement} root
 * @param {import("../game/source.js").GameSource} game
 * @param {{title: string, task: string, class: string}} page
 * @param {AbortSignal} signal
 */
export function mountPractice(root, game, page, signal) {
  const [about, meter] = [h("div", { class: "game-summary" }), h("div", { class: "meter" })];
  const task = h("h1", { tabindex: -1 }, page.task);
  const banner = h("div", { class: "banner" }, task);
  const felt = h("div", { class: "felt" });
  const [words, actions] = [h("div", { role: "status" }), h("div", { class: "actions" })];
  const panel = h("div", { class: "panel remark" }, words, actions);
  const controls = h(
    "div",
    { class: "controls", role: "group", "aria-label": tableWords.controls },
    barButton(commonWords.playTab, ICONS.back, () => navigate("/")),
  );
  const arrived = root.hasChildNodes();
  root.replaceChildren(
    h(
      "div",
      { class: `screen practice ${page.class}` },
      h("div", { class: "about" }, about),
      meter,
      banner,
      felt,
      h("div", { class: "tray" }),
      panel,
      controls,
    ),
  );
  document.title = `${page.title} · ${tableWords.name}`;
  if (arrived && !document.querySelector("dialog[open]")) task.focus();
  ignoreStrayClicks(root, signal);

  const table = new Table(felt, game, signal);
  // A board makes all 104 cards, and this table has fewer.
  /** @type {Set<Element>} */
  const used = new Set(table.board.piles.flat().map((card) => card.element));
  for (const card of felt.querySelectorAll(".card")) if (!used.has(card)) card.remove();

  const undo = barButton(tableWords.undo, ICONS.undo, () => table.undo());
  const update = () => (undo.ariaDisabled = `${!game.canAct || !game.state.can_undo}`);
  game.on("change", update, signal);
  update();

  /**
   * Fills the panel. A button that is given again stays, and keeps the focus.
   * @param {Child[]} message
   * @param {HTMLElement[]} buttons the last one takes the focus, if the panel had it
   */
  function say(message, buttons = []) {
    const hadFocus = actions.contains(document.activeElement);
    fill(words, ...message);
    const shown = [...actions.children];
    if (shown.length === buttons.length && buttons.every((each, at) => each === shown[at])) return;
    fill(actions, ...buttons);
    if (hadFocus) (buttons.at(-1) ?? task).focus();
  }
  return { table, about, meter, banner, controls, undo, say };
}
