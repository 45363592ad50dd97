// `/editor`: entering a table from another program by tapping.

import { api } from "../../api/http.js";
import { storageName } from "../../api/site.js";
import { openGame } from "../../app/play/switching.js";
import { tableWords } from "../../i18n/table.js";
import { asPlayer } from "../../player/session.js";
import { onSettings } from "../../player/settings.js";
import { keyIsTaken } from "../../table/keyboard.js";
import { copyFrom, openDialog } from "../../ui/dialog.js";
import { button, fill, h, icon, iconButton, navigate, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { dotted, mainButton, setText } from "../../ui/parts.js";
import { COLUMNS, emptyDraft, flawOf, isBlank, textOf, unlikelyColumn } from "./draft.js";
import { columnPanel, setupPanel } from "./editor-panels.js";
import { draftTable, remainingCards } from "./editor-table.js";
import { editorWords } from "./editor-words.js";
import { keepDraft, keptDraft, takeArrival } from "./kept-draft.js";
import { cardLabel } from "./keypad.js";
import { positionField, tableIn } from "./position-field.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./editor-panels.js").Editor} Editor
 */

loadStyles("editor.css", import.meta.url);

/** @param {Draft} draft */
const asText = (draft) => textOf(draft, editorWords.labels, cardLabel);

/** @param {import("./draft.js").Flaw} flaw */
function flawText(flaw) {
  if ("card" in flaw) return editorWords.surplus(cardLabel(flaw.card));
  return editorWords[flaw.cause]("column" in flaw ? flaw.column : flaw.count);
}

/** @param {Draft} draft @param {number} column */
const endOf = (draft, column) => ({ column, index: draft.columns[column].up.length });

/** Puts another table in the editor, and offers the old one back. @param {Editor} editor @param {Draft} draft @param {string} news */
function replace(editor, { suits, columns, stock, home }, news) {
  const old = editor.draft;
  editor.change({ suits, columns, stock, home }, null);
  const isLost = !isBlank(old) && asText(old) !== asText(editor.draft);
  toast(news, isLost ? { label: editorWords.bringBack, run: () => editor.change(old) } : undefined);
}

/** @param {Editor} editor */
function showText(editor) {
  const { field, fault, submit } = positionField();
  field.value = isBlank(editor.draft) ? "" : asText(editor.draft);
  field.ariaLabel = editorWords.textTitle;
  /** @param {Blob} text */
  async function layOut(text) {
    const table = await tableIn(text);
    if (!dialog.open) return;
    dialog.close();
    replace(editor, table, editorWords.read);
  }
  const copy = async () => (await copyFrom(field)) && toast(editorWords.copied);
  const dialog = openDialog(editorWords.textTitle, [
    h("div", { class: "stack" }, h("p", { class: "soft" }, editorWords.textNote), field, fault),
    h(
      "div",
      { class: "actions" },
      button(editorWords.copy, copy),
      mainButton(editorWords.readText, () => submit(layOut)),
    ),
  ]);
}

/** @param {Editor} editor @param {AbortSignal} signal */
async function start(editor, signal) {
  const { draft } = editor;
  const flaw = flawOf(draft);
  if (flaw) {
    if ("column" in flaw) editor.change(draft, endOf(draft, flaw.column));
    toast(`${flawText(flaw)}. ${"count" in flaw ? editorWords.checkCounts : ""}`);
    return;
  }
  async function open() {
    const body = new Blob([asText(draft)]);
    const snapshot = await asPlayer(() => api.post("/games/import", { body }));
    if (!signal.aborted) openGame(snapshot, editorWords.started);
  }
  const column = unlikelyColumn(draft);
  if (column < 0) return open();
  editor.change(draft, endOf(draft, column));
  const dialog = openDialog(editorWords.unlikelyTitle(column), [
    h("p", {}, editorWords.unlikely),
    h(
      "div",
      { class: "actions" },
      mainButton(editorWords.check, () => dialog.close()),
      button(editorWords.startAnyway, open),
    ),
  ]);
}

/** @param {Editor} editor @param {AbortSignal} signal */
function bindArrows(editor, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { draft, cursor } = editor;
    if (keyIsTaken(event) || event.altKey || event.metaKey) return;
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const along = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (across) {
      const column = Math.min(COLUMNS - 1, (cursor?.column ?? -1) + across);
      editor.change(draft, column < 0 ? null : endOf(draft, column));
    } else if (along && cursor) {
      const last = endOf(draft, cursor.column).index;
      editor.change(draft, { ...cursor, index: Math.max(0, Math.min(last, cursor.index + along)) });
    } else return;
    event.preventDefault();
  }
  addEventListener("keydown", onKey, { signal });
}

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export function mount(root, _params, signal) {
  const startButton = mainButton(editorWords.start, () => start(editor, signal));
  const [draft, column] = [keptDraft(), history.state?.column];
  /** @type {Editor} */
  const editor = {
    draft,
    cursor: draft.columns[column] ? endOf(draft, column) : null,
    change(changed, cursor = editor.cursor) {
      if (cursor?.column !== editor.cursor?.column)
        history.replaceState({ column: cursor?.column }, "");
      if (changed !== editor.draft) keepDraft(changed);
      const length = cursor ? changed.columns[cursor.column].up.length : 0;
      editor.draft = changed;
      editor.cursor = cursor && { ...cursor, index: Math.min(cursor.index, length) };
      show();
    },
    next() {
      const following = (editor.cursor?.column ?? -1) + 1;
      if (following === COLUMNS) startButton.click();
      else editor.change(editor.draft, endOf(editor.draft, following));
    },
  };

  // The first tap on a column goes to its end; another chooses a place within it.
  const table = draftTable((tapped, index) =>
    editor.change(
      editor.draft,
      index !== null && tapped === editor.cursor?.column
        ? { column: tapped, index }
        : endOf(editor.draft, tapped),
    ),
  );
  const clear = () => replace(editor, emptyDraft(editor.draft.suits), editorWords.cleared);
  const panels = [setupPanel(editor, clear, () => showText(editor)), columnPanel(editor, signal)];
  const [heading, status] = [h("h1", { tabindex: -1 }, editorWords.title), h("p")];
  const summary = h("span");
  const setup = h(
    "button",
    { type: "button", title: editorWords.setup, onclick: () => editor.change(editor.draft, null) },
    icon(ICONS.sliders),
    summary,
  );
  const showRemaining = () => openDialog(editorWords.remaining, remainingCards(editor.draft));
  const remaining = h("div", { class: "stack remaining-cards" });
  const guide = h("p", { class: "guide" }, editorWords.guide);

  function show() {
    const { suits, stock, home } = editor.draft;
    const flaw = flawOf(editor.draft);
    setText(status, flaw ? flawText(flaw) : editorWords.complete);
    status.className = flaw && flaw.cause !== "tooFew" ? "wrong" : "";
    startButton.classList.toggle("ready", !flaw);
    const sets = home.map((suit) => cardLabel(`A${suit}`).at(-1)).join("");
    setText(summary, dotted(tableWords.suits(suits), editorWords.stockAndHome(stock.length), sets));
    setup.ariaPressed = `${!editor.cursor}`;
    guide.hidden = editor.draft.columns.some(({ up }) => up.length);
    fill(remaining, h("h2", {}, editorWords.remaining), ...remainingCards(editor.draft));
    for (const panel of panels) panel.show();
    table.show(editor.draft, editor.cursor);
  }

  root.replaceChildren(
    h(
      "div",
      { class: "editor" },
      h(
        "header",
        {},
        iconButton(editorWords.leave, ICONS.back, () => navigate("/")),
        h("div", {}, heading, status),
        startButton,
      ),
      h(
        "div",
        { class: "draft" },
        h(
          "div",
          { class: "draft-summary" },
          setup,
          button(editorWords.remaining, showRemaining, { class: "show-remaining" }),
        ),
        table.element,
        guide,
      ),
      h("div", { class: "tray" }),
      h("div", { class: "panel" }, ...panels.map(({ element }) => element), remaining),
    ),
  );
  document.title = `${editorWords.title} · ${tableWords.name}`;
  heading.focus({ preventScroll: true });
  bindArrows(editor, signal);
  addEventListener("resize", show, { signal });
  signal.addEventListener("abort", onSettings(show));
  // Another tab has the editor open too.
  addEventListener(
    "storage",
    ({ key }) => key === storageName("draft") && editor.change((editor.draft = keptDraft())),
    { signal },
  );
  const arrival = takeArrival();
  if (arrival) replace(editor, arrival, editorWords.read);
  else show();
}
