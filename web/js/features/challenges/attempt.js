// What the play page adds to an attempt at a challenge.

import { api, failedWith, mayPass } from "../../api/http.js";
import { noteAttempt } from "../../contests/attempts.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, navigate } from "../../ui/dom.js";
import { confirmFirst, pageLink } from "../../ui/parts.js";
import { duelOf, verdictOf } from "./duel.js";
import { ghostLanes } from "./ghost.js";
import { challengeLabels } from "./labels.js";
import { challengeWords } from "./words.js";

/** @typedef {import("../../app/play/page.js").PlayPage} PlayPage */

const RETRY_MS = 3000;

/** @param {PlayPage} page @param {string} challenge_id */
export function attach({ game, banner, signal }, challenge_id) {
  noteAttempt(game, "challenge");
  const signpost = h(
    "p",
    { class: "signpost" },
    h("span", {}, challengeWords.title),
    pageLink(`/c/${challenge_id}`, {}, challengeWords.board),
  );
  // It has the lanes' height from the start, so the cards do not move when those arrive.
  const place = h("div", { class: game.canAct && "ghost-place" }, signpost);
  banner.prepend(place);
  async function showGhost() {
    if (signal.aborted) return;
    try {
      const path = { challenge_id };
      const [{ challenger }, { steps }] = await Promise.all([
        api.get("/challenges/{challenge_id}", { path }),
        api.get("/challenges/{challenge_id}/ghost", { path }),
      ]);
      if (!signal.aborted) fill(place, ghostLanes(game, challenger, steps, signal));
    } catch (error) {
      if (failedWith(error, "not_found")) fill(signpost, challengeWords.goneMidway);
      else if (mayPass(error)) setTimeout(showGhost, RETRY_MS);
      else throw error;
    }
  }
  if (game.canAct) showGhost();
}

/** @param {PlayPage["game"]} game @param {string} id */
export function confirmGivingUp(game, id) {
  const { giveUpTitle, giveUpNote, giveUp } = challengeWords;
  confirmFirst(giveUpTitle, giveUpNote, giveUp, async () => {
    await api.post("/games/{game_id}/resign", { path: { game_id: game.id } });
    navigate(`/c/${id}`);
  });
}

/** Asks only before the first. @param {PlayPage} page @param {() => void} proceed */
export async function confirmHint({ game, signal }, proceed) {
  const { hints } = await api.get("/games/{game_id}/result", { path: { game_id: game.id } });
  if (signal.aborted) return;
  if (hints) return proceed();
  const decline = button(challengeWords.noHint, () => dialog.close(), { class: "button primary" });
  decline.autofocus = true;
  const accept = button(challengeWords.takeHint, () => (dialog.close(), proceed()));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(challengeWords.hintTitle, [
    h("p", {}, challengeWords.hintNote),
    h("div", { class: "actions" }, decline, accept),
  ]);
}

/** @param {HTMLElement} notice @param {string} challenge_id */
export async function describeWin(notice, challenge_id) {
  const verdict = h("p", { class: "challenge-verdict", role: "status" });
  const link = pageLink(`/c/${challenge_id}`, { class: "button" }, challengeLabels.results);
  fill(notice, verdict, link);
  try {
    const path = { challenge_id };
    const { you, challenger } = await api.get("/challenges/{challenge_id}", { path });
    if (!you || you.is_challenger) return;
    verdict.textContent = verdictOf(you, challenger);
    verdict.after(duelOf(you, challenger));
  } catch (error) {
    // Without a connection, the link leads to the results later.
    if (failedWith(error, "not_found")) notice.remove();
  }
}
