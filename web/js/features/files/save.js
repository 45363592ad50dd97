// Saving a game as a file.

import { apiUrl, getFile } from "../../api/http.js";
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
  const url = apiUrl("/games/{game_id}/record", { path: { game_id: id } });
  const attributes = { class: "button", href: url, download: true };
  const link = h("a", attributes, icon(ICONS.download), fileWords.save);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    whileBusy(link, () => download(url));
  });
  return link;
}
