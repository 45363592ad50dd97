// "Live now": what players have chosen to show.

import { navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { galleryLabels } from "./labels.js";

/** @type {import("../../app/features.js").Feature} */
export default {
  tab: () => ({ name: "live", label: galleryLabels.tab, icon: ICONS.onAir, leadsTo: "/live" }),
  attach({ together }) {
    together.push(() => [
      {
        label: galleryLabels.title,
        note: galleryLabels.note,
        icon: ICONS.onAir,
        run: () => navigate("/live"),
      },
    ]);
  },
};
