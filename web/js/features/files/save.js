// Saving a game as a file.

import { apiUrl, getFile } from "../../api/http.js";
import { untilSent } from "../../game/sync.js";
import { h, icon, whileBusy } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { fileWords } from "./words.js";

/** Safari reads a blob's address some time after the click. */
const REVOKE_MS = 60_000;

/**
 * A browser tells the page nothing of a download that fails, so the page fetches the file itself.
 * @param {string} url
 */
async function download(url) {
  const file = await getFile(url);
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
}

/** @param {string} id */
export function saveLink(id) {
  const urlOf = (/** @type {string} */ game_id) =>
    apiUrl("/games/{game_id}/record", { path: { game_id } });
  const attributes = { class: "button", href: urlOf(id), download: true };
  const link = h("a", attributes, icon(ICONS.download), fileWords.save);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    whileBusy(link, async () => download(urlOf(await untilSent(id))));
  });
  return link;
}
