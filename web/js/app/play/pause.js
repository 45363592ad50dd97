// Any dialog over the table stops a solo game's clock and turns its cards face down. Pause is one.

import { noteGame, recentGame } from "../../game/recent.js";
import { formatDuration } from "../../i18n/language.js";
import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { keyIsTaken, shortcutOf } from "../../table/keyboard.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h } from "../../ui/dom.js";

/** @typedef {import("./page.js").PlayPage} PlayPage */

/** @param {PlayPage} page */
export function attach(page) {
  const { game, table, signal } = page;
  function update() {
    // Until the first move the clock stands anyway, so only Pause hides the cards.
    const { moves, undos } = game.state;
    if (document.querySelector(moves + undos ? "dialog[open]" : "dialog.pause[open]")) game.pause();
    else game.resume();
    // The settings leave the cards face up, to show what they change.
    const hidden = game.paused && !document.querySelector("dialog.settings[open]");
    table.board.element.classList.toggle("paused", hidden);
  }
  const isShown = document.querySelector("dialog.pause[open]");
  if (game.canPause && recentGame(game.id)?.paused && !isShown) showPause(page);
  const dialogs = new MutationObserver(update);
  dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  signal.addEventListener("abort", () => dialogs.disconnect());
  game.on("change", update);
  update();

  addEventListener(
    "keydown",
    (event) => {
      const { ctrlKey, metaKey, altKey, repeat } = event;
      if (shortcutOf(event) !== "p" || ctrlKey || metaKey || altKey || repeat) return;
      const open = document.querySelector("dialog.pause[open]");
      if (open instanceof HTMLDialogElement) open.close();
      else if (game.canPause && !keyIsTaken(event)) showPause(page);
    },
    { signal },
  );
}

/** @param {PlayPage} page */
export function showPause({ game }) {
  /** @param {string} label @param {string} value */
  const tile = (label, value) => h("p", {}, h("span", {}, label), " ", h("b", {}, value));
  const resume = button(menuWords.resume, () => dialog.close(), { class: "button primary" });
  resume.autofocus = true;
  const tiles = h("div", { class: "tiles" });
  const update = () =>
    fill(
      tiles,
      tile(tableWords.time, formatDuration(game.elapsed())),
      tile(tableWords.moves, `${game.state.moves}`),
    );
  update();
  const dialog = openDialog(menuWords.paused, [tiles, resume], { class: "pause" });
  // Another tab or device may play on.
  const closed = new AbortController();
  game.on("change", update, closed.signal);
  noteGame(game.id, { paused: true });
  dialog.addEventListener("close", () => {
    closed.abort();
    noteGame(game.id, { paused: false });
  });
}
