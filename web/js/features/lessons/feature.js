// Lessons for someone who has never played, and help during their first games.

import { recall } from "../../player/settings.js";
import { button, navigate } from "../../ui/dom.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { lessonLabels } from "./labels.js";

/** @type {import("../../app/features.js").Feature} */
export default {
  attach(page) {
    page.help.push(() => button(lessonLabels.learn, () => navigate("/lessons")));
    if (recall("beginner") === false || !page.game.isPlayer) return;
    keepLoading(() => lazy(() => import("./first-games.js")), page.signal).then((module) =>
      module?.attach(page),
    );
  },
};
