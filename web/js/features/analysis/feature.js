// The solver at the table: "Can I still win?", "Take me back" and the offer to finish.

import { ICONS } from "../../ui/icons.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { analysisLabels } from "./labels.js";

const advice = () => lazy(() => import("./advice.js"));

/** @param {import("../../api/protocol.js").State} state */
const isAllInSight = (state) => !state.deals_left && state.columns.every(({ down }) => !down);

/** @param {import("../../app/play/page.js").PlayPage} page */
function offerToFinishOnceInSight(page) {
  const { game, signal } = page;
  // A challenger had Finish, so whoever takes the challenge has it too.
  const isOffered = () => game.you.can_reveal || !!game.info.challenge_id;
  const inSight = () => game.canAct && isOffered() && isAllInSight(game.state);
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
    page.askIfWinnable = ask;
    page.menu.push(() => [
      game.canAct &&
        game.you.can_reveal && {
          label: analysisLabels.canIWin,
          icon: ICONS.compass,
          run: ask,
        },
    ]);
    offerToFinishOnceInSight(page);
  },
};
