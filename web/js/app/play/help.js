// The rules, tips, keys and the player's statistics.

import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { settings } from "../../player/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { onOff } from "../../ui/settings-dialog.js";
import { statistics } from "../statistics.js";
import { smallPrint, textLink } from "../text-links.js";

function keyList() {
  const keys = [
    [menuWords.space, tableWords.deal],
    ["Ctrl+Z", tableWords.undo],
    ["Ctrl+Y", tableWords.redo],
    ["T", menuWords.keys.timeline],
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

/** @param {import("./page.js").PlayPage} [page] adds its features' offers */
export function showHelp(page) {
  /** @param {string} title @param {Node} content */
  const section = (title, content, className = "") =>
    h("section", { class: `stack ${className}` }, h("h3", {}, title), content);
  /** @param {string[]} lines */
  const items = (lines) => lines.map((line) => h("li", {}, line));
  const offers = page?.help.map((provide) => provide()) ?? [];
  openDialog(
    tableWords.help,
    [
      onOff("largePrint"),
      section(
        menuWords.rulesTitle,
        h(
          "ul",
          {},
          ...items([
            ...menuWords.rules,
            `${menuWords.howToMove[settings.tap]} ${menuWords.goingBack}`,
          ]),
        ),
      ),
      h(
        "div",
        { class: "actions" },
        textLink("rules", "button"),
        textLink("strategy", "button"),
        ...offers,
      ),
      section(menuWords.statistics, statistics()),
      section(menuWords.tipsTitle, h("ol", {}, ...items(menuWords.tips))),
      section(menuWords.keysTitle, keyList(), "keys"),
      smallPrint(),
    ],
    { class: "wide help" },
  );
}
