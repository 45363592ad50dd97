// What the play page adds to a game of the daily deal.

import { d } from "../../i18n/daily.js";
import { w } from "../../i18n/together.js";
import { api } from "../../net/api.js";
import { button, fill, h, navigate } from "../../ui/dom.js";
import { confirmFirst, dotted, pageLink } from "../together/parts.js";
import { dailyPath, dayName, showResult } from "./result.js";

/** @typedef {import("../../state/live-game.js").LiveGame} LiveGame */

/** @param {LiveGame} game */
const leaderboardOf = ({ info, state }) => dailyPath(info.day ?? "", state.suits);

/** @param {import("../play/index.js").PlayPage} page */
export function attach({ game, banner }) {
  const { day, ranked } = game.info;
  banner.prepend(
    h(
      "p",
      { class: "signpost" },
      h("span", {}, dotted(w.daily, dayName(day ?? ""), !ranked && d.unranked)),
      pageLink(leaderboardOf(game), {}, d.leaderboard),
    ),
  );
}

/** @param {LiveGame} game */
export function confirmGivingUp(game) {
  confirmFirst(d.giveUpTitle, d.giveUpNote, d.giveUp, async () => {
    await api.post(`/games/${game.id}/resign`);
    navigate(leaderboardOf(game));
  });
}

/** @param {HTMLElement} notice @param {LiveGame} game a ranked attempt that has been won */
export async function describeWin(notice, game) {
  const actions = h(
    "div",
    { class: "actions" },
    pageLink(leaderboardOf(game), { class: "button" }, d.leaderboard),
  );
  const standing = h("p", { class: "daily-standing", role: "status" });
  fill(notice, standing, actions);
  /** @type {import("../../net/protocol.js").Daily | null} */
  const daily = await api.get(`/daily?day=${game.info.day}`).catch(() => null);
  const deal = daily?.deals.find(({ suits }) => suits === game.state.suits);
  const attempt = deal?.attempt;
  if (!daily || !attempt) return;
  const { place, hinted } = attempt;
  standing.textContent = place
    ? dotted(
        w.place(place),
        hinted && d.hinted,
        daily.current_streak > 1 && d.streakOf(daily.current_streak),
      )
    : d.tooLate;
  actions.append(button(d.share, () => showResult(daily, deal.suits, attempt)));
}
