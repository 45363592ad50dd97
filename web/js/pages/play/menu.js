// The menu, and the items that every game has.

import { m } from "../../i18n/menus.js";
import { t } from "../../i18n/table.js";
import { recall } from "../../state/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, ICONS, loadStyles, navigate } from "../../ui/dom.js";
import { showSettings } from "../../ui/settings-dialog.js";
import { showHelp } from "./help.js";
import { playAgain, showNewGame } from "./new-game.js";
import { returnToPreviousGame } from "./previous.js";

export { showHelp, showNewGame };

loadStyles("menus.css");

const GROUPS = ["game", "solver", "together", "app"];
const AGAIN = "M4.5 12a7.5 7.5 0 1 0 2.4-5.5L4.5 8.7M4.5 4v4.7h4.7";
const BACK = "M19 12H5m6-6-6 6 6 6";
const SLIDERS = "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 .01 0M9 15a2 2 0 1 0 .01 0";

/** @param {import("./index.js").PlayPage} page */
export function attach(page) {
  const { game } = page;
  page.menu.push(() => {
    const previous = recall("previousGame");
    return [
      { group: "game", label: t.newGame, icon: ICONS.plus, run: () => showNewGame(page) },
      game.isPlayer &&
        game.you.can_reveal && {
          group: "game",
          label: m.sameDeal,
          icon: AGAIN,
          run: () => playAgain(game),
        },
      game.isPlayer &&
        !!previous &&
        previous !== game.id && {
          group: "game",
          label: m.previousGame,
          icon: BACK,
          run: returnToPreviousGame,
        },
      !game.isPlayer && {
        group: "game",
        label: m.myGame,
        icon: ICONS.play,
        run: () => navigate("/"),
      },
      { group: "app", label: t.help, icon: ICONS.help, run: showHelp },
      { group: "app", label: m.settings, icon: SLIDERS, run: showSettings },
    ];
  });
}

/** @param {import("./index.js").PlayPage} page */
export function showMenu({ menu, game }) {
  const items = menu.flatMap((provide) => provide().flatMap((item) => item || []));
  /** @param {import("./index.js").MenuItem} item */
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
    t.name,
    [
      h("div", { class: "menu" }, ...groups),
      number && h("p", { class: "soft" }, m.dealNumber(number)),
    ],
    { class: "menu-dialog" },
  );
}
