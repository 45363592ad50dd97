// Puzzles.

import { currentPath } from "../../api/site.js";
import { recall } from "../../player/settings.js";
import { ICONS } from "../../ui/icons.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { puzzleLabels } from "./labels.js";

/** Whoever stays this long gets some puzzles to keep for when there is no connection. */
const STAY_MS = 60_000;

/** @type {import("../../app/features.js").Feature} */
export default {
  tab: () => ({ name: "puzzles", label: puzzleLabels.tab, icon: ICONS.puzzle, path: "/puzzles" }),
  onEveryPage(_root, signal) {
    const catchUp = async () =>
      (await keepLoading(() => lazy(() => import("./shelf.js")), signal))?.catchUp(signal);
    const kept = recall("puzzles");
    // The lessons end in a puzzle.
    if (kept?.unsent?.length || currentPath() === "/lessons") catchUp();
    else if (!kept?.supply?.length) setTimeout(catchUp, STAY_MS);
  },
};
