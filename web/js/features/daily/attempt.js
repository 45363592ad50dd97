// What the play page adds to a game of the daily deal.

import { api } from "../../api/http.js";
import { noteAttempt } from "../../contests/attempts.js";
import { commonWords } from "../../i18n/common.js";
import { winWords } from "../../i18n/wins.js";
import { button, fill, h, navigate, toast } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { confirmFirst, dotted, everyMoment, pageLink, within } from "../../ui/parts.js";
import { dailyLabels } from "./labels.js";
import { dailyPath, dayName, showResult } from "./result.js";
import { dailyWords } from "./words.js";

/** @typedef {import("../../game/source.js").PageGame} PageGame */

loadStyles("style.css", import.meta.url);

const RETRY_MS = 5000;

/** @param {PageGame} game */
const leaderboardOf = ({ info, state }) => dailyPath(info.day ?? "", state.suits);

/** @param {PageGame} game @param {() => void} tell once, if the day ends before the game does @param {AbortSignal} signal */
async function watchForEndOfDay(game, tell, signal) {
  const daily = await api
    .get("/daily", { query: { day: game.info.day ?? undefined } })
    .catch(() => null);
  if (signal.aborted) return;
  if (!daily) return void setTimeout(() => watchForEndOfDay(game, tell, signal), RETRY_MS);
  // This device's clock may be wrong, and one long timer would fall behind while it sleeps.
  const endsAt = Date.now() + daily.ends_at - daily.now;
  const watching = within(signal);
  everyMoment(() => {
    if (watching.signal.aborted || Date.now() < endsAt) return;
    watching.abort();
    if (game.canAct) tell();
  }, watching.signal);
}

/** @param {import("../../app/play/page.js").PlayPage} page */
export function attach({ game, banner, signal }) {
  const { day, ranked } = game.info;
  const title = dotted(dailyLabels.title, dayName(day ?? ""));
  const label = h("span", {}, dotted(title, !ranked && dailyWords.unranked));
  const link = pageLink(leaderboardOf(game), {}, dailyWords.leaderboard);
  banner.prepend(h("p", { class: "signpost" }, label, link));
  if (!ranked || !game.canAct) return;
  noteAttempt(game, "daily");
  function tellOfEnd() {
    fill(label, dotted(title, dailyWords.unranked));
    toast(dailyWords.dayEnded);
  }
  watchForEndOfDay(game, tellOfEnd, signal);
}

/** @param {PageGame} game */
export function confirmGivingUp(game) {
  confirmFirst(dailyWords.giveUpTitle, dailyWords.giveUpNote, dailyWords.giveUp, async () => {
    await api.post("/games/{game_id}/resign", { path: { game_id: game.id } });
    navigate(leaderboardOf(game));
  });
}

/** @param {HTMLElement} notice @param {PageGame} game a ranked attempt that has been won */
export async function describeWin(notice, game) {
  const actions = h(
    "div",
    { class: "actions" },
    pageLink(leaderboardOf(game), { class: "button" }, dailyWords.leaderboard),
  );
  const standing = h("p", { class: "daily-standing", role: "status" });
  fill(notice, standing, actions);
  const daily = await api
    .get("/daily", { query: { day: game.info.day ?? undefined } })
    .catch(() => null);
  const deal = daily?.deals.find(({ suits }) => suits === game.state.suits);
  const attempt = deal?.attempt;
  if (!daily || !attempt) return;
  const { place, hinted } = attempt;
  standing.textContent = place
    ? dotted(
        commonWords.place(place),
        attempt.too_fast && dailyWords.tooFast,
        hinted && winWords.withHelp,
        daily.current_streak > 1 && dailyWords.streakOf(daily.current_streak),
      )
    : attempt.hidden
      ? dailyWords.hidden
      : dailyWords.tooLate;
  actions.append(button(dailyWords.share, () => showResult(daily, deal.suits, attempt)));
}
