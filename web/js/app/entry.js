// Asks for a private server's access code, in place of whatever page the address names.

import { apiUrl } from "../api/http.js";
import { siteUrl } from "../api/site.js";
import { entryWords } from "../i18n/entry.js";
import { errorText } from "../i18n/errors.js";
import { tableWords } from "../i18n/table.js";
import { h, whileBusy } from "../ui/dom.js";
import { loadStyles } from "../ui/loading.js";

loadStyles("dialogs.css");
loadStyles("entry.css");

const TIMEOUT_MS = 15_000;

/** @param {string} code empty to try the cookie alone @returns {Promise<string | null>} a fault */
async function tryCode(code) {
  const answer = await fetch(apiUrl("/access", {}), {
    method: "POST",
    headers: { "X-Access-Code": encodeURIComponent(code) },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  if (!answer) return errorText("offline");
  if (answer.ok) return null;
  const problem = await answer.json().catch(() => null);
  if (problem?.reason) return errorText(problem.reason);
  if (answer.status === 403) return code ? entryWords.wrong : entryWords.noCookies;
  return answer.status === 429 ? entryWords.tooMany : errorText("unavailable");
}

/** @param {HTMLElement} root */
export function showEntry(root) {
  const fault = h("p", { class: "field-error", id: "code-fault", role: "alert" });
  const field = h("input", {
    id: "code",
    type: "text",
    maxlength: 400,
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-describedby": fault.id,
  });
  const submit = h("button", { class: "button primary" }, entryWords.enter);

  async function enter() {
    const code = field.value.trim();
    fault.textContent = "";
    const cause = code ? ((await tryCode(code)) ?? (await tryCode(""))) : entryWords.empty;
    // A reload keeps the whole address, with an invitation after its "#".
    if (!cause) return new Promise(() => location.reload());
    field.ariaInvalid = "true";
    fault.textContent = cause;
    return field.focus();
  }
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => (event.preventDefault(), whileBusy(submit, enter));
  document.title = tableWords.name;
  root.replaceChildren(
    h(
      "form",
      { class: "panel entry", onsubmit },
      h("img", { src: siteUrl("/icons/icon.svg"), alt: "", width: 56, height: 56 }),
      h("h1", {}, tableWords.name),
      h("p", { class: "soft" }, entryWords.note),
      h("div", {}, h("label", { class: "caption", for: field.id }, entryWords.code), field, fault),
      submit,
    ),
  );
  field.focus();
}
