// A list of what is on now. It asks rather than listens, so a passer-by is not counted as a watcher.

import { commonWords } from "../i18n/common.js";
import { button, h } from "./dom.js";

const REFRESH_MS = 4000;
const AT_FIRST = 12;
const AT_MOST = 96;

/**
 * Keeps a list fresh, and gives the elements that go under it.
 * @template Item
 * @param {(limit: number) => Promise<{items: Item[], next_cursor: string | null}>} fetchItems
 * @param {(items: Item[]) => void} show
 * @param {string} whenEmpty
 * @param {AbortSignal} signal
 */
export async function pollList(fetchItems, show, whenEmpty, signal) {
  let limit = AT_FIRST;
  const empty = h("p", { class: "soft" }, whenEmpty);
  const more = button(commonWords.more, () => ((limit *= 2), refresh()));
  async function refresh() {
    const { items, next_cursor } = await fetchItems(limit);
    if (signal.aborted) return;
    show(items);
    empty.hidden = items.length > 0;
    more.hidden = !next_cursor || limit >= AT_MOST;
  }
  await refresh();
  // A refresh that fails leaves the last picture up, until one succeeds.
  const again = () =>
    setTimeout(async () => {
      if (signal.aborted) return;
      if (!document.hidden) await refresh().catch(() => {});
      again();
    }, REFRESH_MS);
  again();
  return [empty, more];
}
