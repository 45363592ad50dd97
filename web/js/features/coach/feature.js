// Watching a game again, move by move, with or without the coach.

import { api } from "../../api/http.js";
import { button, h, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { replayLabels } from "./labels.js";

/** @type {import("../../app/features.js").Feature} */
export default {
  attach({ game, menu, winNotice, winActions, signal }) {
    const icon = ICONS.watchReplay;
    /** Both pages need the server, so without it the player stays at the table. @param {string} page */
    async function open(page) {
      const { id } = await api.get("/games/{game_id}", { path: { game_id: game.id } });
      if (!signal.aborted) navigate(`/g/${id}/${page}`);
    }
    const [run, review] = [() => open("replay"), () => open("review")];
    menu.push(() => [game.version > 0 && { group: "game", label: replayLabels.replay, icon, run }]);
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
