// The "Together" dialog: the ways to other people, which the features give.

import { commonWords } from "../i18n/common.js";
import { menuWords } from "../i18n/menus.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { loadStyles } from "../ui/loading.js";
import { ways } from "./features.js";

/** @typedef {import("./features.js").Way} Way */

loadStyles("widgets.css");

/** @param {Way} way */
function wayButton({ label, note, icon, run }) {
  const element = button(label, run, { icon, class: "way" });
  element.append(h("small", {}, note));
  return element;
}

/** @param {Way[]} some */
const list = (some) => h("div", { class: "ways" }, ...some.map(wayButton));

/** @param {import("./play/page.js").PlayPage} [page] adds what can be done with its game */
export function showTogether(page) {
  const here = page?.together.flatMap((provide) => provide().flatMap((way) => way || [])) ?? [];
  openDialog(
    commonWords.together,
    [
      list(ways()),
      here.length > 0 &&
        h("section", {}, h("h3", { class: "caption" }, menuWords.thisGame), list(here)),
    ],
    { class: "wide" },
  );
}
