// Tells a player what a moderator has done to them: as it happens, and on the pages it affects.

import { api } from "../../api/http.js";
import { translationsLoaded } from "../../i18n/language.js";
import { whoAmI } from "../../player/session.js";
import { openDialog } from "../../ui/dialog.js";
import { h, toast } from "../../ui/dom.js";
import { mainButton } from "../../ui/parts.js";
import { moderationWords } from "./words.js";

// A ban ends a race's board, and the page that follows would close the notice.
const SETTLE_MS = 1000;

let telling = 0;

/** @param {HTMLElement} header @param {boolean} tellsOfBan or else only of a replaced name */
export async function showRestrictions(header, tellsOfBan) {
  const found = await api.get("/me/restrictions", { unheld: true }).catch(() => null);
  await translationsLoaded();
  if (!found) return;
  const { banned, name_reset, public_name } = found;
  const aboutName = name_reset
    ? moderationWords.nameReset
    : found.name !== public_name && moderationWords.shownAs(public_name);
  const text = banned ? tellsOfBan && moderationWords.banned : aboutName;
  header.parentElement?.querySelector(".restrictions")?.remove();
  if (text) header.after(h("p", { class: "panel restrictions", role: "status" }, text));
}

/** Each of the page's sockets brings the same news. @param {string} action */
export function tell(action) {
  clearTimeout(telling);
  telling = setTimeout(async () => {
    await translationsLoaded();
    /** @type {Record<string, string>} */
    const texts = { ...moderationWords.told, reset_name: moderationWords.nameReset };
    if (action === "reset_name") whoAmI().catch(() => {});
    if (action === "ban") showBan();
    else if (Object.hasOwn(texts, action)) toast(texts[action]);
  }, SETTLE_MS);
}

function showBan() {
  const close = mainButton(moderationWords.understood, () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(moderationWords.bannedTitle, [
    h("p", {}, moderationWords.banned),
    h("div", { class: "actions" }, close),
  ]);
}
