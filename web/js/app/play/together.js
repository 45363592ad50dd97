// The "Together" dialog: the ways from the table to other people, which the features give.

import { commonWords } from "../../i18n/common.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";

loadStyles("widgets.css");

/** @param {import("./page.js").Way} way */
function wayButton({ label, note, icon, run, isNew }) {
  const element = button(label, run, { icon, class: isNew ? "way new" : "way" });
  element.append(h("small", {}, note));
  return element;
}

/** @param {import("./page.js").PlayPage} page */
export function showTogether({ together }) {
  const ways = together.flatMap((provide) => provide().flatMap((way) => way || []));
  openDialog(commonWords.together, [h("div", { class: "ways" }, ...ways.map(wayButton))], {
    class: "wide",
  });
}
