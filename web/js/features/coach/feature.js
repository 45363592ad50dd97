// Watching a game again, move by move, with or without the coach.

import { api } from "../../api/http.js";
import { site } from "../../api/site.js";
import { button, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { replayLabels } from "./labels.js";

/** @type {import("../../app/features.js").Feature} */
export default {
  attach({ game, menu, winActions, stuckActions, signal }) {
    const icon = ICONS.watchReplay;
    /** Both pages need the server, so without it the player stays at the table. @param {string} page */
    async function open(page) {
      const { id } = await api.get("/games/{game_id}", { path: { game_id: game.id } });
      if (!signal.aborted) navigate(`/g/${id}/${page}`);
    }
    const [run, review] = [() => open("replay"), () => open("review")];
    const canReview = () => !site.solver_off && game.you.can_reveal && game.state.moves > 0;
    // The replay is the review with its coach turned off, which is all that some games and servers allow.
    menu.push(() => [
      canReview()
        ? { label: replayLabels.review, icon: ICONS.chart, run: review }
        : game.version > 0 && { label: replayLabels.replay, icon, run },
    ]);
    for (const actions of [winActions, stuckActions])
      actions.push(() => canReview() && button(replayLabels.review, review));
  },
};
