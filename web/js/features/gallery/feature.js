// "Live now": what players have chosen to show.

import { navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { galleryLabels } from "./labels.js";

/** @type {import("../../app/features.js").Feature} */
export default {
  ways: () => [
    {
      name: "live",
      label: galleryLabels.title,
      note: galleryLabels.note,
      icon: ICONS.onAir,
      run: () => navigate("/live"),
    },
  ],
};
