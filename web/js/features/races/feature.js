// Races against friends and the computer.

import { site } from "../../api/site.js";
import { translationsLoaded } from "../../i18n/language.js";
import { recall } from "../../player/settings.js";
import { ICONS } from "../../ui/icons.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { raceLabels } from "./labels.js";

/** @param {"friends" | "computer"} against */
const newRace = (against) => async () =>
  (await lazy(() => import("./options.js"))).showNewRace(against);

/** @type {import("../../app/features.js").Feature} */
export default {
  ways: () => [
    {
      name: "race",
      label: raceLabels.raceNow,
      note: site.solver_off ? raceLabels.noRaces : raceLabels.raceNowNote,
      icon: ICONS.stopwatch,
      run: async () => (await lazy(() => import("./quick.js"))).raceNow(),
    },
    !site.solver_off && {
      label: raceLabels.raceFriends,
      note: raceLabels.raceFriendsNote,
      icon: ICONS.flag,
      run: newRace("friends"),
    },
    !site.solver_off && {
      label: raceLabels.raceComputer,
      note: raceLabels.raceComputerNote,
      icon: ICONS.robot,
      run: newRace("computer"),
    },
  ],
  attach(page) {
    if (!page.game.info.race_id) return;
    const signpost = () => lazy(() => import("./signpost.js"));
    keepLoading(signpost, page.signal).then((module) => module?.attach(page));
  },
  onEveryPage(root, signal) {
    // Only somebody who has raced lately loads this. Not `lazy`, since it is not worth a reload.
    if (!recall("race") && !recall("racedAt")) return;
    import("./reminder.js")
      .then((module) =>
        translationsLoaded().then(() => signal.aborted || module.remindOfRaces(root, signal)),
      )
      .catch(() => {});
  },
  gallerySection: async (signal, offer) =>
    (await lazy(() => import("./gallery-section.js"))).listedRaces(signal, offer),
};
