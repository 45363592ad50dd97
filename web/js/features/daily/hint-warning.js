// The warning before the first hint in a ranked daily attempt.

import { api } from "../../api/http.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { dailyWords } from "./words.js";

/**
 * Asks only if the hint would cost something: not once the attempt is marked, or its day is over.
 * @param {import("../../game/source.js").PageGame} game
 * @param {AbortSignal} signal
 * @param {() => void} proceed
 */
export async function confirmHint(game, signal, proceed) {
  const { day, today, deals } = await api.get("/daily", {
    query: { day: game.info.day ?? undefined },
  });
  if (signal.aborted) return;
  const attempt = deals.find(({ suits }) => suits === game.state.suits)?.attempt;
  if (day !== today || attempt?.hinted) return proceed();
  const decline = button(dailyWords.noHint, () => dialog.close(), { class: "button primary" });
  decline.autofocus = true;
  const accept = button(dailyWords.takeHint, () => (dialog.close(), proceed()));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(dailyWords.hintTitle, [
    h("p", {}, dailyWords.hintNote),
    h("div", { class: "actions" }, decline, accept),
  ]);
}
