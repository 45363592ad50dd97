// Saving a game as a file, and opening one from a file or from a typed position.

import { api, ApiError } from "../../api/http.js";
import { openGame } from "../../app/play/switching.js";
import { errorText } from "../../i18n/errors.js";
import { asPlayer } from "../../player/session.js";
import { recall, remember } from "../../player/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, whileBusy } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { mainButton } from "../../ui/parts.js";
import { saveLink } from "./save.js";
import { faultText, fileWords } from "./words.js";

/** @typedef {import("../../game/source.js").PageGame} PageGame */

loadStyles("people.css");
loadStyles("style.css", import.meta.url);

/** Far more than a server takes by default. It spares sending a film that was chosen by mistake. */
const MOST_BYTES = 16 * 1024 * 1024;

/** @param {PageGame["info"]} info */
const whyNoSave = ({ race_id, tournament_id, ranked }) =>
  fileWords.noSave[race_id ? "race" : tournament_id ? "tournament" : ranked ? "daily" : "game"];

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof ApiError)) return { text: fileWords.unreadable };
  /** @type {import("../../api/protocol.js").FileFault | undefined} */
  const fault = error.problem?.file;
  if (fault) return { text: faultText(fault), line: fault.line };
  return { text: error.code === "too_large" ? fileWords.tooLarge : errorText(error) };
}

/** @param {HTMLTextAreaElement} field @param {number} line from 1 */
function selectLine(field, line) {
  const lines = field.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  field.scrollTop = (field.scrollHeight * (line - 1)) / lines.length - field.clientHeight / 2;
}

/** @param {PageGame} [game] the one on the table */
export function showFiles(game) {
  /** @param {Blob} file @param {HTMLElement} fault is told what is wrong @returns the line at fault */
  async function open(file, fault) {
    fileFault.textContent = textFault.textContent = "";
    try {
      if (file.size > MOST_BYTES) throw new ApiError("too_large");
      // Read first, so that a folder or a vanished file is not taken for a lost connection.
      const bytes = new Blob([await file.arrayBuffer()]);
      openGame(
        await asPlayer(() => api.post("/games/import", { body: bytes })),
        game,
        fileWords.opened,
      );
      return null;
    } catch (error) {
      const { text, line } = explain(error);
      fault.textContent = text;
      return line;
    }
  }

  const fileFault = h("p", { class: "field-error sentence", role: "alert" });
  const picker = h("input", { type: "file", hidden: true });
  const choose = button(fileWords.choose, () => picker.click(), { icon: ICONS.upload });
  /** @param {File | undefined} file */
  const openFile = (file) => file && whileBusy(choose, () => open(file, fileFault));
  picker.addEventListener("change", () => {
    openFile(picker.files?.[0]);
    // The same file, once mended, must count as a change.
    picker.value = "";
  });

  const textFault = h("p", { class: "field-error sentence", id: "position-fault", role: "alert" });
  const field = h("textarea", {
    id: "position",
    class: "position",
    rows: 7,
    placeholder: fileWords.sample,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    "aria-describedby": textFault.id,
  });
  // Typing a position is slow work, which a stray tap outside the dialog must not lose.
  field.value = `${recall("position", "sessionStorage") ?? ""}`;
  function noteTyping() {
    remember("position", field.value || null, "sessionStorage");
    example.hidden = !!field.value;
    field.ariaInvalid = null;
  }
  const example = button(fileWords.example, () => {
    field.value = fileWords.sample;
    noteTyping();
    field.focus();
  });
  field.addEventListener("input", noteTyping);
  noteTyping();
  async function openTyped() {
    const line = await open(new Blob([field.value]), textFault);
    field.ariaInvalid = `${!!textFault.textContent}`;
    if (line) selectLine(field, line);
    textFault.scrollIntoView({ block: "nearest" });
  }

  const canSave = !!game?.you.can_reveal;
  const dialog = openDialog(canSave ? fileWords.title : fileWords.openTitle, [
    h(
      "div",
      { class: "stack" },
      h("div", { class: "actions" }, choose, game && canSave && saveLink(game.id)),
      picker,
      fileFault,
      game && !canSave && h("p", { class: "soft" }, whyNoSave(game.info)),
      h("p", { class: "soft" }, fileWords.note),
    ),
    h(
      "div",
      { class: "stack" },
      h("h3", {}, h("label", { for: field.id }, fileWords.typeTitle)),
      h("p", { class: "soft" }, fileWords.typeNote),
      field,
      textFault,
      h("div", { class: "actions" }, example, mainButton(fileWords.open, openTyped)),
    ),
  ]);
  dialog.addEventListener("dragover", (event) => event.preventDefault());
  dialog.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
}

/** Says on the play page that the hidden cards were made up. @param {import("../../app/play/page.js").PlayPage} page */
export function attach({ banner }) {
  const tellMore = () => openDialog(fileWords.guess, [h("p", {}, fileWords.guessNote)]);
  banner.prepend(
    h(
      "p",
      { class: "signpost" },
      h("span", {}, fileWords.guess),
      button(fileWords.guessMore, tellMore, { class: "" }),
    ),
  );
}
