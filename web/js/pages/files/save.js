// Saving a game as a file.

import { files } from "../../i18n/files.js";
import { API, getFile } from "../../net/api.js";
import { h, icon, whileBusy } from "../../ui/dom.js";
import { GLYPHS } from "../together/icons.js";

/** Safari reads a blob's address some time after the click. */
const REVOKE_MS = 60_000;

/**
 * A browser tells the page nothing of a download that fails, so the page fetches the file itself.
 * @param {string} path
 */
async function download(path) {
  const file = await getFile(path);
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
}

/** @param {string} id */
export function saveLink(id) {
  const path = `/games/${id}/record`;
  const attributes = { class: "button", href: API + path, download: true };
  const link = h("a", attributes, icon(GLYPHS.download), files.save);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    whileBusy(link, () => download(path));
  });
  return link;
}
