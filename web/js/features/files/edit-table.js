// Takes a game's table, as it now stands, back to the editor.

import { apiUrl, getFile } from "../../api/http.js";
import { untilSent } from "../../game/device.js";
import { openEditor } from "./kept-draft.js";
import { tableIn } from "./position-field.js";

/**
 * The record knows which hidden cards were typed and which were guessed, so nothing is lost.
 * @param {import("../../app/play/page.js").PlayPage} page
 */
export async function editTable({ game, signal }) {
  const path = { game_id: await untilSent(game.id) };
  const table = await tableIn(await getFile(apiUrl("/games/{game_id}/record", { path })));
  if (!signal.aborted) openEditor(table);
}
