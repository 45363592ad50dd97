// The way back to a challenge or a daily attempt that was left, since its clock does not stop.

import { api, mayPass } from "../api/http.js";
import { currentPath } from "../api/site.js";
import { recall, remember } from "../player/settings.js";
import { reminderOn } from "./signpost.js";
import { contestWords } from "./words.js";

/** @typedef {"challenge" | "daily"} Kind */

const RETRY_MS = 5000;

/** An attempt's cards stay closed for as long as it counts. @param {Pick<import("../api/protocol.js").Snapshot, "you" | "state">} game */
const isOpen = ({ you, state }) =>
  you.role === "owner" && !you.can_reveal && ["playing", "stuck"].includes(state.status);

/** Remembers the attempt on the table from its first move to its end. @param {import("../game/source.js").PageGame} game @param {Kind} kind */
export function noteAttempt(game, kind) {
  const key = `attempt.${kind}`;
  function note() {
    const isRunning = isOpen(game) && game.state.moves + game.state.undos > 0;
    if (isRunning !== (recall(key) === game.id)) remember(key, isRunning ? game.id : null);
  }
  game.on("change", note);
  note();
}

/** @param {HTMLElement} root any page's @param {Kind} kind @param {AbortSignal} signal */
export async function remindOfAttempt(root, kind, signal) {
  const key = `attempt.${kind}`;
  const game_id = recall(key);
  if (signal.aborted || !game_id || currentPath() === `/g/${game_id}`) return;
  const forget = () => remember(key, null);
  try {
    if (!isOpen(await api.get("/games/{game_id}", { path: { game_id } }))) return forget();
  } catch (error) {
    if (!mayPass(error)) return forget();
    return void setTimeout(() => remindOfAttempt(root, kind, signal), RETRY_MS);
  }
  if (signal.aborted) return;
  const remind = reminderOn(root);
  remind({
    text: contestWords.attemptRuns[kind],
    path: `/g/${game_id}`,
    link: contestWords.backToAttempt,
    refusal: { label: contestWords.hide, run: () => (forget(), remind(null)) },
  });
}
