// The menu: what can be done with this game, and then the way to the site's other sections.

import { previousGame } from "../../game/recent.js";
import { backWords } from "../../i18n/going-back.js";
import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { canGoBack, showTimeline } from "../../table/timeline.js";
import { openDialog } from "../../ui/dialog.js";
import { h, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { menuGroup } from "../../ui/menu-items.js";
import { showSettings } from "../../ui/settings-dialog.js";
import { tabs } from "../features.js";
import { showHelp } from "./help.js";
import { showNewGame } from "./new-game.js";
import { returnToPreviousGame } from "./switching.js";

export { showHelp, showNewGame };

/** @typedef {import("./page.js").PlayPage} PlayPage */

/** @param {PlayPage} page */
export function attach(page) {
  const { game, menu } = page;
  const goBack = { label: backWords.menuItem, icon: ICONS.rewind, run: () => showTimeline(page) };
  menu.push(() => [
    canGoBack(game) && (game.state.can_undo || game.state.can_redo) && goBack,
    game.isPlayer &&
      !!previousGame(game.id) && {
        label: menuWords.previousGame,
        icon: ICONS.back,
        run: () => returnToPreviousGame(game),
      },
    !game.isPlayer && { label: menuWords.myGame, icon: ICONS.play, run: () => navigate("/") },
  ]);
}

/** @param {PlayPage} page */
export function showMenu({ menu, game }) {
  const sections = tabs().map(({ label, title, icon, path, news }) => ({
    label: title ?? label,
    icon,
    news,
    run: () => navigate(path),
  }));
  const groups = [
    menu.flatMap((provide) => provide()),
    [...sections, { label: menuWords.settings, icon: ICONS.sliders, run: showSettings }],
  ].map((items) => menuGroup(items, () => dialog.close()));
  const { number } = game.state;
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    tableWords.name,
    [
      h("div", { class: "menu" }, ...groups),
      number && h("p", { class: "soft" }, menuWords.dealNumber(number)),
    ],
    { class: "menu-dialog" },
  );
}
