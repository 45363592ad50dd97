// Saving a game as a file, and opening one from a file or from a typed position.

import { api, ApiError } from "../../api/http.js";
import { openGame } from "../../app/play/switching.js";
import { asPlayer } from "../../player/session.js";
import { recall, remember } from "../../player/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, whileBusy } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { mainButton } from "../../ui/parts.js";
import { openEditor } from "./kept-draft.js";
import { explain, positionField, tableIn } from "./position-field.js";
import { saveLink } from "./save.js";
import { fileWords } from "./words.js";

/** @typedef {import("../../game/source.js").PageGame} PageGame */

/** Far more than a server takes by default. It spares sending a film that was chosen by mistake. */
const MOST_BYTES = 16 * 1024 * 1024;
/** A typed position has 5,000 characters at most. A longer file is not sent twice. */
const MOST_TYPED_BYTES = 20_000;

/** @param {PageGame["info"]} info */
const whyNoSave = ({ race_id, tournament_id, ranked }) =>
  fileWords.noSave[race_id ? "race" : tournament_id ? "tournament" : ranked ? "daily" : "game"];

/** @param {PageGame} [game] the one on the table */
export function showFiles(game) {
  /** A typed position is shown in the editor first, to be checked. @param {Blob} file */
  async function open(file) {
    if (file.size > MOST_BYTES) throw new ApiError("too_large");
    // Read first, so that a folder or a vanished file is not taken for a lost connection.
    const bytes = new Blob([await file.arrayBuffer()]);
    const table = bytes.size <= MOST_TYPED_BYTES && (await tableIn(bytes));
    if (table && table.typed) return openEditor(table);
    const snapshot = await asPlayer(() => api.post("/games/import", { body: bytes }));
    return openGame(snapshot, fileWords.opened);
  }

  const fileFault = h("p", { class: "field-error sentence", role: "alert" });
  const picker = h("input", { type: "file", hidden: true });
  const choose = button(fileWords.choose, () => picker.click(), { icon: ICONS.upload });
  /** @param {File | undefined} file */
  function openFile(file) {
    if (!file) return;
    whileBusy(choose, async () => {
      fileFault.textContent = "";
      await open(file).catch((error) => (fileFault.textContent = explain(error).text));
    });
  }
  picker.addEventListener("change", () => {
    openFile(picker.files?.[0]);
    // The same file, once mended, must count as a change.
    picker.value = "";
  });

  const { field, fault: textFault, submit } = positionField();
  // Typing a position is slow work, which a stray tap outside the dialog must not lose.
  field.value = `${recall("position", "sessionStorage") ?? ""}`;
  function noteTyping() {
    remember("position", field.value || null, "sessionStorage");
    example.hidden = !!field.value;
  }
  const example = button(fileWords.example, () => {
    field.value = fileWords.sample;
    noteTyping();
    field.focus();
  });
  field.addEventListener("input", noteTyping);
  noteTyping();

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
    button(fileWords.tapItIn, () => openEditor(), { icon: ICONS.pencil }),
    h(
      "div",
      { class: "stack" },
      h("h3", {}, h("label", { for: field.id }, fileWords.typeTitle)),
      h("p", { class: "soft" }, fileWords.typeNote),
      field,
      textFault,
      h(
        "div",
        { class: "actions" },
        example,
        mainButton(fileWords.open, () => submit(open)),
      ),
    ),
  ]);
  dialog.addEventListener("dragover", (event) => event.preventDefault());
  dialog.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
}
