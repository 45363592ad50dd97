// Saving a game as a file, and opening one from a file or from a typed position.

import { errorText } from "../../i18n/errors.js";
import { faultText, files } from "../../i18n/files.js";
import { api, ApiError } from "../../net/api.js";
import { asPlayer } from "../../state/session.js";
import { recall, remember } from "../../state/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, loadStyles, whileBusy } from "../../ui/dom.js";
import { openGame } from "../play/index.js";
import { GLYPHS } from "../together/icons.js";
import { mainButton } from "../together/parts.js";
import { saveLink } from "./save.js";

/** @typedef {import("../../state/live-game.js").LiveGame} LiveGame */

loadStyles("people.css");

/** Far more than a server takes by default. It spares sending a film that was chosen by mistake. */
const MOST_BYTES = 16 * 1024 * 1024;

/** @param {LiveGame["info"]} info */
const whyNoSave = ({ race_id, ranked }) =>
  files.noSave[race_id ? "race" : ranked ? "daily" : "game"];

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof ApiError)) return { text: files.unreadable };
  /** @type {import("../../net/protocol.js").FileFault | undefined} */
  const fault = error.problem?.file;
  if (fault) return { text: faultText(fault), line: fault.line };
  return { text: error.code === "too_large" ? files.tooLarge : errorText(error) };
}

/** @param {HTMLTextAreaElement} field @param {number} line from 1 */
function selectLine(field, line) {
  const lines = field.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  field.scrollTop = (field.scrollHeight * (line - 1)) / lines.length - field.clientHeight / 2;
}

/** @param {LiveGame} [game] the one on the table */
export function showFiles(game) {
  /** @param {Blob} file @param {HTMLElement} fault is told what is wrong @returns the line at fault */
  async function open(file, fault) {
    fileFault.textContent = textFault.textContent = "";
    try {
      if (file.size > MOST_BYTES) throw new ApiError("too_large");
      // Read first, so that a folder or a vanished file is not taken for a lost connection.
      const bytes = new Blob([await file.arrayBuffer()]);
      openGame(await asPlayer(() => api.post("/games/import", bytes)), game, files.opened);
      return null;
    } catch (error) {
      const { text, line } = explain(error);
      fault.textContent = text;
      return line;
    }
  }

  const fileFault = h("p", { class: "field-error sentence", role: "alert" });
  const picker = h("input", { type: "file", hidden: true });
  const choose = button(files.choose, () => picker.click(), { icon: GLYPHS.upload });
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
    placeholder: files.sample,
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
  const example = button(files.example, () => {
    field.value = files.sample;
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
  const dialog = openDialog(canSave ? files.title : files.openTitle, [
    h(
      "div",
      { class: "stack" },
      h("div", { class: "actions" }, choose, game && canSave && saveLink(game.id)),
      picker,
      fileFault,
      game && !canSave && h("p", { class: "soft" }, whyNoSave(game.info)),
      h("p", { class: "soft" }, files.note),
    ),
    h(
      "div",
      { class: "stack" },
      h("h3", {}, h("label", { for: field.id }, files.typeTitle)),
      h("p", { class: "soft" }, files.typeNote),
      field,
      textFault,
      h("div", { class: "actions" }, example, mainButton(files.open, openTyped)),
    ),
  ]);
  dialog.addEventListener("dragover", (event) => event.preventDefault());
  dialog.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
}

/** Says on the play page that the hidden cards were made up. @param {import("../play/index.js").PlayPage} page */
export function attach({ banner }) {
  const tellMore = () => openDialog(files.guess, [h("p", {}, files.guessNote)]);
  banner.prepend(
    h(
      "p",
      { class: "signpost" },
      h("span", {}, files.guess),
      button(files.guessMore, tellMore, { class: "" }),
    ),
  );
}
