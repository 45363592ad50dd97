// Watching a game again, move by move, with or without the coach.

import { button, h, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { replayLabels } from "./labels.js";

/** @type {import("../../app/features.js").Feature} */
export default {
  attach({ game, menu, winNotice, winActions }) {
    const icon = ICONS.watchReplay;
    const run = async () => navigate(`/g/${await game.untilSent()}/replay`);
    menu.push(() => [game.version > 0 && { group: "game", label: replayLabels.replay, icon, run }]);
    const review = async () => navigate(`/g/${await game.untilSent()}/review`);
    const canReview = () => game.you.can_reveal && game.state.moves > 0;
    menu.push(() => [
      canReview() && {
        group: "solver",
        label: replayLabels.review,
        icon: ICONS.chart,
        run: review,
      },
    ]);
    winActions.push(() => canReview() && button(replayLabels.review, review));
    // A ranked win shows its standing here instead.
    winNotice.push(
      () =>
        !game.info.ranked &&
        h("div", { class: "stack" }, button(replayLabels.replay, run, { class: "link", icon })),
    );
  },
};
