// Starting a game: a random one, one by number, or the same deal again.

import { drawSuit } from "../../board/art.js";
import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { changeSettings, settings } from "../../player/settings.js";
import { choice, openDialog } from "../../ui/dialog.js";
import { button, fill, h, icon, whileBusy } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { menuGroup } from "../../ui/menu-items.js";
import { suitChoices } from "../../ui/settings-dialog.js";
import { dealAgain, dealByNumber, dealGame } from "./dealing.js";
import { openGame } from "./switching.js";

/** @typedef {import("../../game/source.js").PageGame} PageGame */

/** @param {PageGame} game */
export async function playAgain(game) {
  openGame(await dealAgain(game.id));
}

/** Another game like the last one chosen. */
export async function playNext() {
  const snapshot = await dealGame();
  const letDown = settings.deal !== "any" && !snapshot.game.winnable;
  openGame(snapshot, letDown ? menuWords.unproven : "");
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

/** @param {import("./page.js").PlayPage} page */
export function showNewGame({ game, newGame }) {
  const details = h("div", { class: "stack deal-details" });
  function describeDeal() {
    /** @type {[typeof settings.deal, string][]} */
    const levels = [
      ["winnable", menuWords.anyLevel],
      ["easy", tableWords.difficulty.easy],
      ["medium", tableWords.difficulty.medium],
      ["hard", tableWords.difficulty.hard],
    ];
    const any = settings.deal === "any";
    const difficulty = choice(menuWords.difficulty, levels, settings.deal, (deal) =>
      changeSettings({ deal }),
    );
    difficulty.disabled = any || kind.disabled;
    const note = kind.disabled
      ? menuWords.numberedNote
      : any
        ? menuWords.anyNote
        : menuWords.winnableNote;
    fill(details, h("p", { class: "soft" }, note), difficulty);
  }
  const kind = choice(
    menuWords.kindOfDeal,
    [
      [false, menuWords.winnable],
      [true, menuWords.anyDeal],
    ],
    settings.deal === "any",
    (any) => {
      changeSettings({ deal: any ? "any" : "winnable" });
      describeDeal();
    },
  );
  describeDeal();

  const { form, field, deal } = numberForm();
  const summary = h("summary", { class: "menu-item" }, icon(ICONS.number), menuWords.byNumber);
  const byNumber = h("details", {}, summary, form);
  const numbered = () => byNumber.open && !!field.value.trim();
  // A numbered deal is whatever it is, so the choice of a proven one does not apply.
  for (const change of ["input", "toggle"])
    byNumber.addEventListener(change, () => {
      kind.disabled = numbered();
      describeDeal();
    });

  const start = button(menuWords.start, () => (numbered() ? deal() : playNext()), {
    class: "button primary",
  });
  start.autofocus = true;
  const again = game.isPlayer &&
    game.you.can_reveal && {
      label: menuWords.sameDeal,
      icon: ICONS.again,
      run: () => playAgain(game),
    };
  const others = menuGroup([again, ...newGame.flatMap((provide) => provide())]);
  openDialog(tableWords.newGame, [
    choice(menuWords.suits, picturedSuits(), settings.suits, (suits) => changeSettings({ suits })),
    h("div", { class: "stack" }, kind, details),
    start,
    h("div", { class: "menu other-starts" }, byNumber, others),
  ]);
}

function numberForm() {
  const fault = h("p", { class: "field-error", id: "number-fault", role: "alert" });
  const field = h("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: menuWords.number,
    "aria-label": menuWords.number,
    "aria-describedby": fault.id,
  });
  const submit = h("button", { class: "button" }, tableWords.play);
  async function deal() {
    const number = parseNumber(field.value);
    field.ariaInvalid = `${!number}`;
    fault.textContent = number ? "" : menuWords.badNumber;
    if (number) return openGame(await dealByNumber(number));
    field.focus();
    fault.scrollIntoView({ block: "nearest" });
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
