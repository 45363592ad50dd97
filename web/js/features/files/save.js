// Saving a game as a file.

import { apiUrl } from "../../api/http.js";
import { untilSent } from "../../game/device.js";
import { downloadLink } from "../../ui/download.js";
import { fileWords } from "./words.js";

/** @param {string} id */
export function saveLink(id) {
  const urlOf = (/** @type {string} */ game_id) =>
    apiUrl("/games/{game_id}/record", { path: { game_id } });
  return downloadLink(fileWords.save, urlOf(id), async () => urlOf(await untilSent(id)));
}
