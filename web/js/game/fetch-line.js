// Works out from a game's replay where undo and redo lead.

import { api } from "../api/http.js";
import { applyPatch, extendLine } from "./transitions.js";

/**
 * @typedef {import("../api/protocol.js").State} State
 * @typedef {import("../api/protocol.js").Replay} Stretch
 */

/** Every state that undo and redo reach, by its number of moves. @param {string} gameId */
export async function fetchLine(gameId) {
  /** @type {State[]} */
  const line = [];
  /** @type {string | undefined} */
  let cursor;
  let version = 0;
  do {
    /** @type {Stretch} */
    const stretch = await api.get("/games/{game_id}/replay", {
      path: { game_id: gameId },
      query: { cursor },
    });
    let { state } = stretch;
    extendLine(line, state);
    for (const { patch, command } of stretch.diffs)
      extendLine(line, (state = applyPatch(state, patch)), command);
    version = stretch.version + stretch.diffs.length;
    cursor = stretch.next_cursor ?? undefined;
  } while (cursor);
  return { line, version };
}
