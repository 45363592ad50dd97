// The play page: `/` for your own game, and `/g/{id}` for any game, to play or to watch.

import { site } from "../../api/site.js";
import { LiveGame } from "../../game/live-game.js";
import { soloGame } from "../../game/solo-game.js";
import { tableWords } from "../../i18n/table.js";
import { keyIsTaken, shortcutOf } from "../../table/keyboard.js";
import { barButton, mountScreen } from "../../table/screen.js";
import { fill, h, icon, iconButton, toastFailure } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { lazy } from "../../ui/loading.js";
import { loadFeature } from "../features.js";
import { extend } from "./extensions.js";
import { preparedGame } from "./opening.js";
import { announceSwitch, noteTable } from "./switching.js";

/**
 * @typedef {import("../../ui/menu-items.js").MenuItem} MenuItem
 * @typedef {import("../features.js").Way} Way
 * @typedef {import("../../ui/dom.js").Child} Child
 */

/**
 * Where a feature adds its own things. Each function is asked anew whenever its place is drawn.
 * @typedef {object} Places
 * @property {(() => (MenuItem | false)[])[]} menu what can be done with this game. The menu has
 *   eight items at most, the site's sections included, so prefer any other place.
 * @property {(news: string) => void} flagMenu puts a dot on its button, or with "" takes it off
 * @property {(() => (MenuItem | false)[])[]} newGame other ways to begin, in the "New game" dialog
 * @property {(() => (Way | false)[])[]} together under "This game", in the "Together" dialog
 * @property {(() => Child)[]} help buttons and links under the short rules
 * @property {(() => Child)[]} winNotice above the buttons of the notice of a win
 * @property {(() => Child)[]} winActions among those buttons
 * @property {(() => Child)[]} stuckActions among the buttons of the notice that no move helps
 * @property {(proceed: () => void) => Promise<unknown>} [hintWarning] before a contest's first hint
 * @property {() => unknown} [askIfWinnable]
 */

/** @typedef {ReturnType<typeof mountScreen<import("../../game/source.js").PageGame>> & Places} PlayPage */

/**
 * Everything that the first move does not need. Each is loaded once the table is up, and they are
 * attached in this order; endings.js goes last, since it may show what the others have added.
 * @type {import("./extensions.js").Extension[]}
 */
const EXTENSIONS = [
  () => lazy(() => import("./menu.js")),
  ...site.features.map((name) => () => loadFeature(name)),
  () => lazy(() => import("./upkeep.js")),
  () => lazy(() => import("./pause.js")),
  () => lazy(() => import("./endings.js")),
];

/** For its players. A watcher is told whose game it is by the sharing feature. @param {PlayPage} page */
function describeGame({ game, about }) {
  const summary = about.appendChild(h("div", { class: "game-summary" }));
  let shown = "";
  function update() {
    const { state, info, isPlayer } = game;
    const offline = game.isLocal && game.connection === "offline";
    const facts = JSON.stringify([info, isPlayer, state.assisted, offline]);
    if (facts === shown) return;
    shown = facts;
    const level = info.difficulty && tableWords.difficulty[info.difficulty];
    summary.hidden = !isPlayer;
    fill(
      summary,
      h("b", {}, tableWords.suits(state.suits), level && h("i", {}, ` · ${level}`)),
      h(
        "small",
        {},
        info.winnable && h("span", { class: "proven" }, icon(ICONS.check), tableWords.winnable),
        state.assisted && h("span", {}, tableWords.assisted),
        offline && h("span", { class: "offline-mark", role: "status" }, tableWords.offlineMark),
      ),
    );
  }
  game.on("change", update);
  game.on("message", update);
  game.on("connection", update);
  update();
}

/** Beside the clock, in a game that can be paused. @param {PlayPage} page */
function addPauseButton(page) {
  const { game, gauges } = page;
  const pause = iconButton(tableWords.pause, ICONS.pause, async () =>
    (await lazy(() => import("./pause.js"))).showPause(page),
  );
  pause.ariaKeyShortcuts = "P";
  const update = () => (pause.hidden = !game.canPause);
  game.on("change", update);
  update();
  gauges.prepend(pause);
  // A pause lasts through a reload, and the cards must not show while pause.js loads.
  page.table.board.element.classList.toggle("paused", game.paused);
}

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const snapshot = await preparedGame();
  if (signal.aborted) return;
  const isOwnSolo = snapshot.you.role === "owner" && snapshot.game.solo;
  /** @type {import("../../game/source.js").PageGame} */
  const game = isOwnSolo ? soloGame(snapshot, signal) : new LiveGame(snapshot, signal);
  noteTable(game);
  document.title = tableWords.name;

  const menu = barButton(tableWords.menu, ICONS.menu, showMenu, "corner");
  /** @type {PlayPage} */
  const page = {
    ...mountScreen(root, game, signal),
    menu: [],
    flagMenu: (news) => (menu.title = news),
    newGame: [],
    together: [],
    help: [],
    winNotice: [],
    winActions: [],
    stuckActions: [],
  };
  root.prepend(h("h1", { class: "visually-hidden" }, tableWords.name));
  // The partners' strip comes later, and must not move the cards.
  if (game.state.shared && !game.you.can_play_locally)
    page.banner.append(h("div", { class: "partners-place" }));
  describeGame(page);
  addPauseButton(page);

  const attachMissing = extend(page, EXTENSIONS);
  const menus = () => lazy(() => import("./menu.js"));
  /**
   * Opens a dialog that features add to. It opens without any that fail to load, and says so.
   * @template Module
   * @param {Promise<Module>} loading
   * @param {(module: Module) => void} show
   */
  async function open(loading, show) {
    const [failure, module] = await Promise.all([attachMissing(), loading]);
    show(module);
    if (failure) toastFailure(failure);
  }
  function showMenu() {
    return open(menus(), (module) => module.showMenu(page));
  }
  const showTogether = () =>
    open(
      lazy(() => import("../together.js")),
      (module) => module.showTogether(page),
    );
  // A hint must not get past a warning that has yet to load.
  page.table.confirmHint = async (proceed) => {
    const failure = await attachMissing();
    if (page.hintWarning) return page.hintWarning(proceed);
    if (failure) throw failure;
    return proceed();
  };
  const help = barButton(
    tableWords.help,
    ICONS.help,
    () => open(menus(), (module) => module.showHelp(page)),
    "help-button",
  );
  const newGame = barButton(tableWords.newGame, ICONS.plus, () =>
    open(menus(), (module) => module.showNewGame(page)),
  );
  newGame.ariaLabel = tableWords.newGame;
  newGame.dataset.short = tableWords.newGameShort;
  page.controls.prepend(
    menu,
    newGame,
    barButton(tableWords.together, ICONS.people, showTogether),
    help,
  );
  addEventListener(
    "keydown",
    (event) => shortcutOf(event) === "?" && !keyIsTaken(event) && help.click(),
    {
      signal,
    },
  );

  announceSwitch(game);
}
