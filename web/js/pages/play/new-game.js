// Starting a game: a random one, one by number, or the same deal again.

import { drawSuit } from "../../board/art.js";
import { m } from "../../i18n/menus.js";
import { t } from "../../i18n/table.js";
import { api } from "../../net/api.js";
import { asPlayer } from "../../state/session.js";
import { changeSettings, settings } from "../../state/settings.js";
import { choice, openDialog } from "../../ui/dialog.js";
import { button, fill, h, whileBusy } from "../../ui/dom.js";
import { suitChoices } from "../../ui/settings-dialog.js";
import { openGame } from "./index.js";
import { dealGame } from "./opening.js";

/** @typedef {import("../../state/live-game.js").LiveGame} LiveGame */

/** @param {LiveGame} game */
export async function playAgain(game) {
  openGame(await asPlayer(() => api.post(`/games/${game.id}/restart`)), game);
}

/** Another game like the last one chosen. @param {LiveGame} game the one being left */
export async function playNext(game) {
  const snapshot = await dealGame();
  const letDown = settings.deal !== "any" && !snapshot.game.winnable;
  openGame(snapshot, game, letDown ? m.unproven : "");
}

/** A deal's number as people type or paste it: "№ 1 234", "#617", "007". @param {string} text */
function parseNumber(text) {
  const digits = text
    .replace(/^\s*(?:#|№|no\.?)/i, "")
    .replace(/\s|,(?=\d{3})/g, "")
    .replace(/^0+/, "");
  return /^\d{1,20}$/.test(digits) ? digits : null;
}

/** @returns {[1 | 2 | 4, Node][]} */
function picturedSuits() {
  return suitChoices().map(([suits, label]) => [
    suits,
    h("span", { class: "suits" }, h("i", {}, ...[..."SHCD"].slice(0, suits).map(drawSuit)), label),
  ]);
}

/** @param {import("./index.js").PlayPage} page */
export function showNewGame({ game }) {
  const details = h("div", { class: "stack deal-details" });
  function describeDeal() {
    /** @type {[typeof settings.deal, string][]} */
    const levels = [
      ["winnable", m.anyLevel],
      ["easy", t.difficulty.easy],
      ["medium", t.difficulty.medium],
      ["hard", t.difficulty.hard],
    ];
    const any = settings.deal === "any";
    const difficulty = choice(m.difficulty, levels, settings.deal, (deal) =>
      changeSettings({ deal }),
    );
    difficulty.disabled = any || kind.disabled;
    const note = kind.disabled ? m.numberedNote : any ? m.anyNote : m.winnableNote;
    fill(details, h("p", { class: "soft" }, note), difficulty);
  }
  const kind = choice(
    m.kindOfDeal,
    [
      [false, m.winnable],
      [true, m.anyDeal],
    ],
    settings.deal === "any",
    (any) => {
      changeSettings({ deal: any ? "any" : "winnable" });
      describeDeal();
    },
  );
  describeDeal();

  const { form, field, deal } = numberForm(game);
  const byNumber = h("details", {}, h("summary", {}, m.byNumber), form);
  const numbered = () => byNumber.open && !!field.value.trim();
  // A numbered deal is whatever it is, so the choice of a proven one does not apply.
  for (const change of ["input", "toggle"])
    byNumber.addEventListener(change, () => {
      kind.disabled = numbered();
      describeDeal();
    });

  const start = button(m.start, () => (numbered() ? deal() : playNext(game)), {
    class: "button primary",
  });
  start.autofocus = true;
  openDialog(t.newGame, [
    choice(m.suits, picturedSuits(), settings.suits, (suits) => changeSettings({ suits })),
    h("div", { class: "stack" }, kind, details),
    start,
    byNumber,
  ]);
}

/** @param {LiveGame} game */
function numberForm(game) {
  const fault = h("p", { class: "field-error", id: "number-fault", role: "alert" });
  const field = h("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: m.number,
    "aria-label": m.number,
    "aria-describedby": fault.id,
  });
  const submit = h("button", { class: "button" }, t.play);
  async function deal() {
    const number = parseNumber(field.value);
    field.ariaInvalid = `${!number}`;
    fault.textContent = number ? "" : m.badNumber;
    if (number)
      openGame(await asPlayer(() => api.post("/games", { suits: settings.suits, number })), game);
    else field.focus();
  }
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => (event.preventDefault(), whileBusy(submit, deal));
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("div", { class: "field-row" }, field, submit),
    fault,
  );
  return { form, field, deal };
}
