// The solver at the table: "Can I still win?", "Take me back" and the offer to finish.

import { button } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { analysisLabels } from "./labels.js";

const advice = () => lazy(() => import("./advice.js"));

/** @param {import("../../app/play/page.js").PlayPage} page */
function offerToFinishOnceInSight(page) {
  const { game, signal } = page;
  const inSight = () =>
    game.canAct &&
    game.you.can_reveal &&
    !game.state.deals_left &&
    game.state.columns.every(({ down }) => !down);
  let started = false;
  function start() {
    if (started || !inSight()) return;
    started = true;
    keepLoading(advice, signal).then((module) => module?.offerToFinish(page, inSight));
  }
  game.on("change", start);
  start();
}

/** @type {import("../../app/features.js").Feature} */
export default {
  attach(page) {
    const { game } = page;
    const ask = async () => (await advice()).askIfWinnable(page);
    const takeBack = async () => (await advice()).takeMeBack(page);
    page.askIfWinnable = ask;
    page.menu.push(() => [
      game.canAct &&
        game.you.can_reveal && {
          group: "solver",
          label: analysisLabels.canIWin,
          icon: ICONS.compass,
          run: ask,
        },
    ]);
    page.stuckActions.push(
      () => game.you.can_reveal && button(analysisLabels.takeMeBack, takeBack),
    );
    offerToFinishOnceInSight(page);
  },
};
