// The daily deal.

import { api } from "../../api/http.js";
import { translationsLoaded } from "../../i18n/language.js";
import { recall, remember } from "../../player/settings.js";
import { h } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { dailyLabels } from "./labels.js";

const attempt = () => lazy(() => import("./attempt.js"));

let isWaiting = false;

/** Until the player opens the daily page, or has begun a deal of it on any device. */
async function isDealWaiting() {
  if (recall("dailySeen") === new Date().toISOString().slice(0, 10)) return false;
  const { today, deals } = await api.get("/daily");
  if (deals.some((deal) => deal.attempt)) remember("dailySeen", today);
  return recall("dailySeen") !== today;
}

/** @type {import("../../app/features.js").Feature} */
export default {
  tab: () => ({
    name: "daily",
    label: dailyLabels.tab,
    title: dailyLabels.title,
    icon: ICONS.calendar,
    path: "/daily",
    news: isWaiting && dailyLabels.waiting,
  }),
  onEveryPage(root, signal) {
    // Only somebody who has left an attempt loads this. Not `lazy`, since it is not worth a reload.
    if (!recall("attempt.daily")) return;
    import("../../contests/attempts.js")
      .then((module) =>
        translationsLoaded().then(() => module.remindOfAttempt(root, "daily", signal)),
      )
      .catch(() => {});
  },
  attach(page) {
    const { game, signal } = page;
    isWaiting = false;
    async function showSign() {
      if (document.hidden || !game.isPlayer || !game.info.solo) return;
      isWaiting = await isDealWaiting().catch(() => false);
      page.flagMenu(isWaiting ? dailyLabels.waiting : "");
    }
    showSign();
    document.addEventListener("visibilitychange", showSign, { signal });
    if (!game.info.day) return;
    keepLoading(attempt, signal).then((module) => module?.attach(page));
    if (!game.info.ranked) return;
    const giveUp = async () => (await attempt()).confirmGivingUp(game);
    page.menu.push(() => [
      game.you.can_resign &&
        game.canAct && { label: dailyLabels.giveUp, icon: ICONS.close, run: giveUp },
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
