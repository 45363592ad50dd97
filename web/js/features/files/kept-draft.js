// The editor's table, which this browser keeps through a reload, and from one visit to the next.

import { recall, remember, settings } from "../../player/settings.js";
import { navigate } from "../../ui/dom.js";
import { emptyDraft, isDraft } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** A table that was just read from a file, on its way to the editor. @type {Draft | null} */
let arriving = null;

export function keptDraft() {
  const saved = recall("draft");
  return isDraft(saved) ? saved : emptyDraft(settings.suits);
}

/** @param {Draft} draft */
export const keepDraft = (draft) => remember("draft", draft);

/** @param {Draft} [table] is shown in place of the kept one, to be checked before a game starts */
export function openEditor(table) {
  arriving = table ?? null;
  navigate("/editor");
}

/** What `openEditor` was given. It says so once. */
export function takeArrival() {
  const table = arriving;
  arriving = null;
  return table;
}
