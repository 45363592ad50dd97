// The menu, and the items that every game has.

import { findCopy } from "../../game/device.js";
import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { recall } from "../../player/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { lazy, loadStyles } from "../../ui/loading.js";
import { showSettings } from "../../ui/settings-dialog.js";
import { showHelp } from "./help.js";
import { playAgain, showNewGame } from "./new-game.js";
import { returnToPreviousGame } from "./switching.js";

export { showHelp, showNewGame };

loadStyles("menus.css");

const GROUPS = ["game", "solver", "together", "app"];

/** @param {import("./page.js").PlayPage} page */
export function attach(page) {
  const { game } = page;
  page.menu.push(() => {
    const previous = findCopy(recall("previousGame"))?.id ?? recall("previousGame");
    return [
      { group: "game", label: tableWords.newGame, icon: ICONS.plus, run: () => showNewGame(page) },
      game.isPlayer &&
        game.you.can_reveal && {
          group: "game",
          label: menuWords.sameDeal,
          icon: ICONS.again,
          run: () => playAgain(game),
        },
      game.isPlayer &&
        !!previous &&
        previous !== game.id && {
          group: "game",
          label: menuWords.previousGame,
          icon: ICONS.back,
          run: returnToPreviousGame,
        },
      !game.isPlayer && {
        group: "game",
        label: menuWords.myGame,
        icon: ICONS.play,
        run: () => navigate("/"),
      },
      {
        group: "together",
        label: menuWords.together,
        icon: ICONS.people,
        run: async () => (await lazy(() => import("./together.js"))).showTogether(page),
      },
      { group: "app", label: tableWords.help, icon: ICONS.help, run: showHelp },
      { group: "app", label: menuWords.settings, icon: ICONS.sliders, run: showSettings },
    ];
  });
}

/** @param {import("./page.js").PlayPage} page */
export function showMenu({ menu, game }) {
  const items = menu.flatMap((provide) => provide().flatMap((item) => item || []));
  /** @param {import("./page.js").MenuItem} item */
  const entry = (item) =>
    button(item.label, async () => (await item.run(), dialog.close()), {
      icon: item.icon,
      class: "menu-item",
    });
  const groups = GROUPS.map((name) => items.filter(({ group }) => group === name))
    .filter((group) => group.length)
    .map((group) => h("div", { class: "menu-group" }, ...group.map(entry)));
  const { number } = game.state;
  const dialog = openDialog(
    tableWords.name,
    [
      h("div", { class: "menu" }, ...groups),
      number && h("p", { class: "soft" }, menuWords.dealNumber(number)),
    ],
    { class: "menu-dialog" },
  );
}
