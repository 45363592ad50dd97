// What surrounds a table: its buttons, the time and moves, and word of a lost connection.

import { errorText } from "../i18n/errors.js";
import { formatDuration } from "../i18n/language.js";
import { tableWords } from "../i18n/table.js";
import { button, h } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { afterFrame, keepLoading, lazy } from "../ui/loading.js";
import { acceptTap, fellThrough, tapOf } from "./double-tap.js";
import { Table } from "./table.js";

/** @typedef {import("../game/source.js").GameSource} GameSource */

/**
 * @typedef {object} Screen
 * @property {GameSource} game
 * @property {Table} table
 * @property {AbortSignal} signal
 * @property {HTMLElement} gauges
 * @property {HTMLElement} tray
 * @property {HTMLElement} controls
 */

/** A drop shorter than this is not worth a word. */
const OFFLINE_GRACE_MS = 700;

/**
 * A button for the bar.
 * @param {string} label
 * @param {string} iconPath
 * @param {() => unknown} action
 * @param {string} [extraClass]
 */
export const barButton = (label, iconPath, action, extraClass = "") =>
  button(label, action, { icon: iconPath, class: `bar-button ${extraClass}` });

/** Undo, Redo, Hint and Deal: a slip from Redo must not deal. @param {Table} table */
function playButtons(table) {
  const { game, signal } = table;
  const hint = barButton(tableWords.hint, ICONS.hint, () => table.hint());
  const undo = barButton(tableWords.undo, ICONS.undo, () => table.undo(), "undo");
  const redo = barButton(tableWords.redo, ICONS.redo, () => table.redo(), "redo");
  const deal = barButton(tableWords.deal, ICONS.deal, () => table.deal(), "deal");
  deal.addEventListener(
    "click",
    // A click from the keyboard has no `detail`.
    (event) => event.detail && !acceptTap(tapOf(event), "deal") && event.stopImmediatePropagation(),
    { capture: true },
  );
  const dealsLeft = h("b");
  deal.append(" ", dealsLeft);
  hint.ariaKeyShortcuts = "H";
  undo.ariaKeyShortcuts = "Control+Z Meta+Z";
  redo.ariaKeyShortcuts = "Control+Y Shift+Meta+Z";
  deal.ariaKeyShortcuts = "Space";

  function update() {
    const { state, isPlayer, canAct, you } = game;
    deal.hidden = !isPlayer;
    undo.hidden = redo.hidden = !isPlayer || game.info.undo === false;
    hint.hidden = !isPlayer || (!you.can_hint && (canAct || state.status === "waiting"));
    // A disabled button would drop the keyboard's focus, so these only say that they are.
    hint.ariaDisabled = deal.ariaDisabled = `${!canAct}`;
    undo.ariaDisabled = `${!canAct || !state.can_undo}`;
    redo.ariaDisabled = `${!canAct || !state.can_redo}`;
    dealsLeft.textContent = `${state.deals_left}`;
    deal.title = tableWords.dealsLeft(state.deals_left);
    deal.classList.toggle("spent", !state.deals_left);
  }
  game.on("change", update, signal);
  update();
  return [undo, redo, hint, deal];
}

/** The time and the number of moves. @param {GameSource} game @param {AbortSignal} signal */
export function meter(game, signal) {
  const [time, moves] = [h("b", { role: "timer" }), h("b")];
  let timer = 0;
  function update() {
    const elapsed = game.elapsed();
    time.textContent = formatDuration(elapsed);
    moves.textContent = `${game.state.moves}`;
    clearTimeout(timer);
    if (game.confirmed.clock.since !== null) timer = setTimeout(update, 1000 - (elapsed % 1000));
  }
  game.on("change", update, signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  update();
  return h(
    "div",
    { class: "meter" },
    h("p", {}, h("span", {}, tableWords.time), " ", time),
    h("p", { class: "moves" }, h("span", {}, tableWords.moves), " ", moves),
  );
}

/** @param {GameSource} game */
export const goneText = (game) =>
  game.playerIsGone ? errorText("unauthenticated") : tableWords.gone;

/** @param {GameSource} game @param {AbortSignal} signal */
function connectionNotice(game, signal) {
  const notice = h("p", { class: "connection", role: "status" });
  let graceOver = false;
  let timer = 0;
  function update() {
    const offline = game.backlog
      ? `${tableWords.offline} ${tableWords.unsent(game.backlog)}`
      : tableWords.offline;
    notice.textContent =
      game.connection === "gone"
        ? goneText(game)
        : game.connection === "offline" && graceOver && !game.isLocal
          ? offline
          : "";
  }
  game.on(
    "connection",
    () => {
      graceOver = false;
      clearTimeout(timer);
      timer = setTimeout(() => ((graceOver = true), update()), OFFLINE_GRACE_MS);
      update();
    },
    signal,
  );
  game.on("change", update, signal);
  return notice;
}

/**
 * Fills `host` with a whole screen for one game, and hands back the places where a page adds its
 * own things.
 * @template {GameSource} Game
 * @param {HTMLElement} host must be in the page and have a size
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function mountScreen(host, game, signal) {
  /** Says what game this is: at the top of a phone, at the left of a wide bar. */
  const about = h("div", { class: "about" });
  /** A strip above the table, which takes no room while it is empty. */
  const banner = h("div", { class: "banner" });
  /** Floats over the foot of the table, for notices and toasts. */
  const tray = h("div", { class: "tray" }, connectionNotice(game, signal));
  /** The bar of buttons. */
  const controls = h("div", {
    class: "controls",
    role: "group",
    "aria-label": tableWords.controls,
  });
  controls.addEventListener(
    "click",
    (event) => event.detail && fellThrough(tapOf(event)) && event.stopPropagation(),
    { capture: true },
  );
  const felt = h("div", { class: "felt" });
  const gauges = meter(game, signal);
  host.replaceChildren(h("div", { class: "screen" }, about, banner, felt, tray, controls, gauges));

  const table = new Table(felt, game, signal);
  controls.append(...playButtons(table));
  const screen = { game, table, signal, about, gauges, banner, tray, controls };
  const loadExtras = () => lazy(() => import("./extras.js"));
  afterFrame()
    .then(() => keepLoading(loadExtras, signal))
    .then((extras) => extras?.attachExtras(screen));
  return screen;
}
