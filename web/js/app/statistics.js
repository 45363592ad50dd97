// The player's statistics, as a table with a column for each suit count.

import { fetchResults } from "../game/summaries.js";
import { readTally } from "../game/tally.js";
import { errorText } from "../i18n/errors.js";
import { formatDuration } from "../i18n/language.js";
import { menuWords } from "../i18n/menus.js";
import { tableWords } from "../i18n/table.js";
import { whoAmI } from "../player/session.js";
import { fill, h } from "../ui/dom.js";

/** @typedef {import("../api/protocol.js").SuitStats} SuitStats */

const SUITS = /** @type {const} */ ([1, 2, 4]);

/** @param {keyof typeof menuWords.figures} name @param {SuitStats | undefined} stats */
function figure(name, stats) {
  const value = stats?.[name] ?? null;
  if (!stats || value === null) return "–";
  if (name === "won" && stats.played)
    return `${value} (${Math.round((100 * value) / stats.played)}%)`;
  return name === "best_time_ms" ? formatDuration(value) : `${value}`;
}

/** @param {import("../api/protocol.js").Stats | null} stats null draws the table empty */
function statisticsTable(stats) {
  const names = /** @type {(keyof typeof menuWords.figures)[]} */ (Object.keys(menuWords.figures));
  const head = h(
    "tr",
    {},
    h("td"),
    ...SUITS.map((suits) => h("th", { scope: "col" }, tableWords.suits(suits))),
  );
  const rows = names.map((name) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, menuWords.figures[name]),
      ...SUITS.map((suits) => h("td", {}, figure(name, stats?.[suits]))),
    ),
  );
  return h("table", { class: "statistics" }, h("thead", {}, head), h("tbody", {}, ...rows));
}

/**
 * Shows what the device knows at once, and then what the server says.
 * @param {HTMLElement} [action] is shown only if a game has been played
 */
export function statistics(action) {
  const known = readTally()?.stats ?? null;
  const place = h("div", { class: "statistics-place" });
  /** @param {typeof known} stats */
  function show(stats) {
    fill(place, statisticsTable(stats));
    if (action) action.hidden = !SUITS.some((suits) => stats?.[suits].played);
  }
  show(known);
  whoAmI()
    .then((me) => me && fetchResults(me))
    .then(
      (results) => results && show(results.stats),
      (error) => known || fill(place, h("p", { class: "soft" }, errorText(error))),
    );
  return place;
}
