// The rules, tips, keys and the player's statistics.

import { errorText } from "../../i18n/errors.js";
import { formatDuration } from "../../i18n/index.js";
import { m } from "../../i18n/menus.js";
import { t } from "../../i18n/table.js";
import { api } from "../../net/api.js";
import { whoAmI } from "../../state/session.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";

/** @typedef {import("../../net/protocol.js").SuitStats} SuitStats */

const SUITS = /** @type {const} */ ([1, 2, 4]);

/** @param {keyof SuitStats} name @param {SuitStats | undefined} stats */
function figure(name, stats) {
  const value = stats?.[name] ?? null;
  if (!stats || value === null) return "–";
  if (name === "won" && stats.played)
    return `${value} (${Math.round((100 * value) / stats.played)}%)`;
  return name === "best_time_ms" ? formatDuration(value) : `${value}`;
}

/** @param {import("../../net/protocol.js").Stats | null} stats null draws the table empty */
export function statisticsTable(stats) {
  const names = /** @type {(keyof SuitStats)[]} */ (Object.keys(m.figures));
  const head = h(
    "tr",
    {},
    h("td"),
    ...SUITS.map((suits) => h("th", { scope: "col" }, t.suits(suits))),
  );
  const rows = names.map((name) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, m.figures[name]),
      ...SUITS.map((suits) => h("td", {}, figure(name, stats?.[suits]))),
    ),
  );
  return h("table", { class: "statistics" }, h("thead", {}, head), h("tbody", {}, ...rows));
}

function keyList() {
  const keys = [
    [m.space, t.deal],
    ["Ctrl+Z", t.undo],
    ["Ctrl+Y", t.redo],
    ["H", t.hint],
    ["← → ↑ ↓", m.keys.choose],
    ["Enter", m.keys.move],
    ["1 … 9, 0", m.keys.columns],
    ["?", t.help],
  ];
  return h(
    "dl",
    { class: "keys" },
    ...keys.flatMap(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]),
  );
}

export function showHelp() {
  /** @param {string} title @param {Node} content */
  const section = (title, content, className = "") =>
    h("section", { class: `stack ${className}` }, h("h3", {}, title), content);
  /** @param {string[]} lines */
  const items = (lines) => lines.map((line) => h("li", {}, line));
  const statistics = h("div", {}, statisticsTable(null));
  openDialog(
    t.help,
    [
      section(m.rulesTitle, h("ul", {}, ...items(m.rules))),
      section(m.statistics, statistics),
      section(m.tipsTitle, h("ol", {}, ...items(m.tips))),
      section(m.keysTitle, keyList()),
    ],
    { class: "wide help" },
  );
  whoAmI()
    .then((me) => me && api.get("/me/stats"))
    .then(
      (stats) => stats && fill(statistics, statisticsTable(stats)),
      (error) => fill(statistics, h("p", { class: "soft" }, errorText(error))),
    );
}
