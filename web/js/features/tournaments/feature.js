// Tournaments for a class, a club or a league of bots.

import { site } from "../../api/site.js";
import { translationsLoaded } from "../../i18n/language.js";
import { recall } from "../../player/settings.js";
import { navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { tournamentLabels } from "./labels.js";

/** @type {import("../../app/features.js").Feature} */
export default {
  ways() {
    // The solver deals each round.
    if (site.solver_off) return [];
    const { title: label, note } = tournamentLabels;
    return [{ name: "tournament", label, note, icon: ICONS.podium, run: () => navigate("/t") }];
  },
  attach(page) {
    if (!page.game.info.tournament_id) return;
    const signposts = () => lazy(() => import("./signposts.js"));
    keepLoading(signposts, page.signal).then((module) => module?.pointToTournament(page));
  },
  onEveryPage(root, signal) {
    // Only a tournament's players load this. Not `lazy`, since it is not worth a reload.
    if (!recall("tournament")) return;
    import("./signposts.js")
      .then((module) => translationsLoaded().then(() => module.remindOfRounds(root, signal)))
      .catch(() => {});
  },
};
