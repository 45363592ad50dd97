// A list that the server sends a page at a time.

import { commonWords } from "../i18n/common.js";
import { errorText } from "../i18n/errors.js";
import { tableWords } from "../i18n/table.js";
import { button, fill, h } from "./dom.js";

/**
 * @template Item
 * @param {(cursor: string | undefined) => Promise<{items: Item[], next_cursor: string | null}>} fetchPage
 * @param {(item: Item) => HTMLElement} draw makes an `li`
 * @param {string} whenEmpty
 * @param {{rows: number, done(): void}} [resume] loads at least so many rows before it stops
 */
export function pagedList(fetchPage, draw, whenEmpty, resume) {
  const list = h("ol", { class: "rows" });
  const foot = h("div", { class: "list-foot", "aria-busy": "true" });

  /** @param {string} [cursor] */
  async function load(cursor) {
    try {
      const { items, next_cursor } = await fetchPage(cursor);
      const rows = items.map(draw);
      list.append(...rows);
      if (resume && next_cursor && list.children.length < resume.rows)
        return void load(next_cursor);
      if (cursor && !resume) rows[0]?.querySelector("a")?.focus({ preventScroll: true });
      fill(
        foot,
        !list.children.length && h("p", { class: "soft" }, whenEmpty),
        next_cursor && button(commonWords.more, () => load(next_cursor)),
      );
      resume?.done();
      resume = undefined;
    } catch (error) {
      fill(
        foot,
        h("p", { class: "soft", role: "alert" }, errorText(error)),
        button(tableWords.retry, () => load(cursor)),
      );
    }
    foot.ariaBusy = null;
  }
  load();
  return h("div", {}, list, foot);
}
