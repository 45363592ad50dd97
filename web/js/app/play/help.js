// The rules, tips, keys and the player's statistics.

import { fetchStatistics } from "../../game/summaries.js";
import { readTally } from "../../game/tally.js";
import { errorText } from "../../i18n/errors.js";
import { formatDuration } from "../../i18n/language.js";
import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { whoAmI } from "../../player/session.js";
import { settings } from "../../player/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";

/** @typedef {import("../../api/protocol.js").SuitStats} SuitStats */

const SUITS = /** @type {const} */ ([1, 2, 4]);

/** @param {keyof SuitStats} name @param {SuitStats | undefined} stats */
function figure(name, stats) {
  const value = stats?.[name] ?? null;
  if (!stats || value === null) return "–";
  if (name === "won" && stats.played)
    return `${value} (${Math.round((100 * value) / stats.played)}%)`;
  return name === "best_time_ms" ? formatDuration(value) : `${value}`;
}

/** @param {import("../../api/protocol.js").Stats | null} stats null draws the table empty */
export function statisticsTable(stats) {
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

function keyList() {
  const keys = [
    [menuWords.space, tableWords.deal],
    ["Ctrl+Z", tableWords.undo],
    ["Ctrl+Y", tableWords.redo],
    ["H", tableWords.hint],
    ["P", tableWords.pause],
    ["← → ↑ ↓", menuWords.keys.choose],
    ["Enter", menuWords.keys.move],
    ["1 … 9, 0", menuWords.keys.columns],
    ["?", tableWords.help],
  ];
  return h(
    "dl",
    { class: "shortcuts" },
    ...keys.flatMap(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]),
  );
}

export function showHelp() {
  /** @param {string} title @param {Node} content */
  const section = (title, content, className = "") =>
    h("section", { class: `stack ${className}` }, h("h3", {}, title), content);
  /** @param {string[]} lines */
  const items = (lines) => lines.map((line) => h("li", {}, line));
  const known = readTally()?.stats ?? null;
  const statistics = h("div", {}, statisticsTable(known));
  openDialog(
    tableWords.help,
    [
      section(
        menuWords.rulesTitle,
        h("ul", {}, ...items([...menuWords.rules, menuWords.howToMove[settings.tap]])),
      ),
      section(menuWords.statistics, statistics),
      section(menuWords.tipsTitle, h("ol", {}, ...items(menuWords.tips))),
      section(menuWords.keysTitle, keyList()),
    ],
    { class: "wide help" },
  );
  whoAmI()
    .then((me) => me && fetchStatistics(me))
    .then(
      (stats) => stats && fill(statistics, statisticsTable(stats)),
      (error) => known || fill(statistics, h("p", { class: "soft" }, errorText(error))),
    );
}
