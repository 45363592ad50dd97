// The warning before the first hint in a ranked daily attempt.

import { d } from "../i18n/daily.js";
import { api } from "../net/api.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";

/**
 * Asks only if the hint would cost something: not once the attempt is marked, or its day is over.
 * @param {import("../state/live-game.js").LiveGame} game
 * @param {AbortSignal} signal
 * @param {() => void} proceed
 */
export async function confirmHint(game, signal, proceed) {
  /** @type {import("../net/protocol.js").Daily} */
  const { day, today, deals } = await api.get(`/daily?day=${game.info.day}`);
  if (signal.aborted) return;
  const attempt = deals.find(({ suits }) => suits === game.state.suits)?.attempt;
  if (day !== today || attempt?.hinted) return proceed();
  const decline = button(d.noHint, () => dialog.close(), { class: "button primary" });
  decline.autofocus = true;
  const accept = button(d.takeHint, () => (dialog.close(), proceed()));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(d.hintTitle, [
    h("p", {}, d.hintNote),
    h("div", { class: "actions" }, decline, accept),
  ]);
}
