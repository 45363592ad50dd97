// A list that the server sends a page at a time.

import { errorText } from "../../i18n/errors.js";
import { t } from "../../i18n/table.js";
import { w } from "../../i18n/together.js";
import { api } from "../../net/api.js";
import { button, fill, h } from "../../ui/dom.js";

/**
 * @template Item
 * @param {string} path with a query, to which the cursor is added
 * @param {(item: Item) => HTMLElement} draw makes an `li`
 * @param {string} whenEmpty
 * @param {{rows: number, done(): void}} [resume] loads at least so many rows before it stops
 */
export function pagedList(path, draw, whenEmpty, resume) {
  const list = h("ol", { class: "rows" });
  const foot = h("div", { class: "list-foot", "aria-busy": "true" });

  /** @param {string | null} cursor */
  async function load(cursor) {
    try {
      /** @type {import("../../net/protocol.js").Page<Item>} */
      const { items, next_cursor } = await api.get(
        cursor ? `${path}&cursor=${encodeURIComponent(cursor)}` : path,
      );
      const rows = items.map(draw);
      list.append(...rows);
      if (resume && next_cursor && list.children.length < resume.rows)
        return void load(next_cursor);
      if (cursor && !resume) rows[0]?.querySelector("a")?.focus({ preventScroll: true });
      fill(
        foot,
        !list.children.length && h("p", { class: "soft" }, whenEmpty),
        next_cursor && button(w.more, () => load(next_cursor)),
      );
      resume?.done();
      resume = undefined;
    } catch (error) {
      fill(
        foot,
        h("p", { class: "soft", role: "alert" }, errorText(error)),
        button(t.retry, () => load(cursor)),
      );
    }
    foot.ariaBusy = null;
  }
  load(null);
  return h("div", {}, list, foot);
}
