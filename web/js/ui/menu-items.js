// Rows of a menu: an icon and a label each.

import { button, h } from "./dom.js";
import { loadStyles } from "./loading.js";

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {string} icon one of ICONS
 * @property {() => unknown} run
 * @property {string | false} [news] a second line, which stands out
 */

loadStyles("menus.css");

/**
 * @param {(MenuItem | false | null)[]} items
 * @param {() => void} [afterwards] is called once an item has done its work
 */
export function menuGroup(items, afterwards) {
  const rows = items
    .flatMap((item) => item || [])
    .map(({ label, icon, run, news }) => {
      const row = button(label, async () => (await run(), afterwards?.()), {
        icon,
        class: "menu-item",
      });
      if (news) row.lastElementChild?.append(" ", h("small", {}, news));
      return row;
    });
  return rows.length > 0 && h("div", { class: "menu-group" }, ...rows);
}
