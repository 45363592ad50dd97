// The field for a typed position, which says what is wrong with it and where.

import { api, ApiError, mayPass } from "../../api/http.js";
import { errorText } from "../../i18n/errors.js";
import { h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { faultText, fileWords } from "./words.js";

loadStyles("people.css");
loadStyles("style.css", import.meta.url);

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) return { text: fileWords.unreadable };
  /** @type {import("../../api/protocol.js").FileFault | undefined} */
  const fault = error.problem?.file;
  if (fault) return { text: faultText(fault), line: fault.line };
  return { text: error.code === "too_large" ? fileWords.tooLarge : errorText(error) };
}

/** The table that a file holds. It starts no game. @param {Blob} file */
export const tableIn = (file) => api.post("/games/import/preview", { body: file });

/** @param {HTMLTextAreaElement} field @param {number} line from 1 */
function selectLine(field, line) {
  const lines = field.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  field.scrollTop = (field.scrollHeight * (line - 1)) / lines.length - field.clientHeight / 2;
}

export function positionField() {
  const fault = h("p", { class: "field-error sentence", id: "position-fault", role: "alert" });
  const field = h("textarea", {
    id: "position",
    class: "position",
    rows: 7,
    placeholder: fileWords.sample,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    "aria-describedby": fault.id,
  });
  field.addEventListener("input", () => (field.ariaInvalid = null));

  /** @param {(text: Blob) => Promise<unknown>} use */
  async function submit(use) {
    fault.textContent = "";
    try {
      await use(new Blob([field.value]));
    } catch (error) {
      const { text, line } = explain(error);
      fault.textContent = text;
      field.ariaInvalid = mayPass(error) ? null : "true";
      if (line) selectLine(field, line);
      fault.scrollIntoView({ block: "nearest" });
    }
  }
  return { field, fault, submit };
}
