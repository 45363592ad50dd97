// Saving a file from the server.

import { getFile } from "../api/http.js";
import { h, icon, whileBusy } from "./dom.js";
import { ICONS } from "./icons.js";

/** Safari reads a blob's address some time after the click. */
const REVOKE_MS = 60_000;

/**
 * A browser tells the page nothing of a download that fails, so the page fetches the file itself.
 * @param {string} label
 * @param {string} url
 * @param {() => Promise<string>} [finalUrl] if the address may yet change
 */
export function downloadLink(label, url, finalUrl = async () => url) {
  const link = h("a", { class: "button", href: url, download: true }, icon(ICONS.download), label);
  async function download() {
    const file = await getFile(await finalUrl());
    const href = URL.createObjectURL(file);
    h("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
  }
  link.addEventListener("click", (event) => (event.preventDefault(), whileBusy(link, download)));
  return link;
}
