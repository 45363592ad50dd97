// The daily deal.

import { h, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { dailyLabels } from "./labels.js";

const attempt = () => lazy(() => import("./attempt.js"));

/** @type {import("../../app/features.js").Feature} */
export default {
  tab: () => ({ name: "daily", label: dailyLabels.tab, icon: ICONS.calendar, leadsTo: "/daily" }),
  attach(page) {
    const { game, signal } = page;
    page.together.push(() => [
      {
        label: dailyLabels.title,
        note: dailyLabels.note,
        icon: ICONS.calendar,
        run: () => navigate("/daily"),
      },
    ]);
    if (!game.info.day) return;
    keepLoading(attempt, signal).then((module) => module?.attach(page));
    if (!game.info.ranked) return;
    const giveUp = async () => (await attempt()).confirmGivingUp(game);
    page.menu.push(() => [
      game.you.can_resign &&
        game.canAct && { group: "game", label: dailyLabels.giveUp, icon: ICONS.close, run: giveUp },
    ]);
    page.winNotice.push(() => {
      const notice = h("div", { class: "stack" });
      keepLoading(attempt, signal).then((module) => module?.describeWin(notice, game));
      return notice;
    });
    page.hintWarning = async (proceed) =>
      (await lazy(() => import("./hint-warning.js"))).confirmHint(game, signal, proceed);
  },
};
