// What the play page adds to a game of the daily deal.

import { api } from "../../api/http.js";
import { commonWords } from "../../i18n/common.js";
import { button, fill, h, navigate } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { confirmFirst, dotted, pageLink } from "../../ui/parts.js";
import { dailyLabels } from "./labels.js";
import { dailyPath, dayName, showResult } from "./result.js";
import { dailyWords } from "./words.js";

/** @typedef {import("../../game/source.js").PageGame} PageGame */

loadStyles("style.css", import.meta.url);

/** @param {PageGame} game */
const leaderboardOf = ({ info, state }) => dailyPath(info.day ?? "", state.suits);

/** @param {import("../../app/play/page.js").PlayPage} page */
export function attach({ game, banner }) {
  const { day, ranked } = game.info;
  banner.prepend(
    h(
      "p",
      { class: "signpost" },
      h("span", {}, dotted(dailyLabels.title, dayName(day ?? ""), !ranked && dailyWords.unranked)),
      pageLink(leaderboardOf(game), {}, dailyWords.leaderboard),
    ),
  );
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
        hinted && dailyWords.hinted,
        daily.current_streak > 1 && dailyWords.streakOf(daily.current_streak),
      )
    : attempt.hidden
      ? dailyWords.hidden
      : dailyWords.tooLate;
  actions.append(button(dailyWords.share, () => showResult(daily, deal.suits, attempt)));
}
