// The play page: `/` for your own game, and `/g/{id}` for any game, to play or to watch.

import { t } from "../../i18n/table.js";
import { LiveGame } from "../../state/live-game.js";
import { remember } from "../../state/settings.js";
import { keyIsTaken, shortcutOf } from "../../table/keyboard.js";
import { barButton, mountScreen } from "../../table/screen.js";
import { fill, h, icon, ICONS, lazy, navigate, toast, toastFailure } from "../../ui/dom.js";
import { extend } from "./extensions.js";
import { handOver, isSolo, preparedGame } from "./opening.js";
import { justLeftAGame, leaveTable, noteTable, returnToPreviousGame } from "./previous.js";

/**
 * @typedef {object} MenuItem
 * @property {"game" | "solver" | "together" | "app"} group
 * @property {string} label
 * @property {string} icon a path on a grid of 24
 * @property {() => unknown} run
 *
 * What an extension is given. The functions in `menu` are asked for their items each time it
 * opens, and those in `winNotice` for things to add to the notice of a win.
 * @typedef {ReturnType<typeof mountScreen> & {
 *   menu: (() => (MenuItem | false)[])[],
 *   winNotice: (() => import("../../ui/dom.js").Child)[],
 * }} PlayPage
 */

/**
 * Everything that the first move does not need. Each is loaded once the table is up, and they are
 * attached in this order; endings.js goes last, since it may show what the others have added.
 * @type {import("./extensions.js").Extension[]}
 */
const EXTENSIONS = [
  () => import("./menu.js"),
  () => import("./advice.js"),
  () => import("../company/index.js"),
  () => import("./key-reminder.js"),
  () => import("./endings.js"),
];

/** What the next page has to say about its game. */
let remark = "";

/**
 * Goes to one of the player's games.
 * @param {import("../../net/protocol.js").Snapshot} snapshot
 * @param {LiveGame} [from] the game being left, if the page is a table
 * @param {string} [note] is shown once the game is open
 */
export function openGame(snapshot, from, note = "") {
  remark = note;
  if (from) noteTable(from);
  leaveTable();
  handOver(snapshot);
  navigate("/", { state: { game: snapshot.id } });
}

/** For its players. A watcher is told whose game it is by pages/company. @param {PlayPage} page */
function describeGame({ game, about }) {
  const summary = about.appendChild(h("div", { class: "game-summary" }));
  function update() {
    const { state, info, isPlayer } = game;
    const level = info.difficulty && t.difficulty[info.difficulty];
    summary.hidden = !isPlayer;
    fill(
      summary,
      h("b", {}, t.suits(state.suits), level && ` · ${level}`),
      h(
        "small",
        {},
        info.winnable && h("span", { class: "proven" }, icon(ICONS.check), t.winnable),
        state.assisted && h("span", {}, t.assisted),
      ),
    );
  }
  game.on("message", update);
  update();
}

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const snapshot = await preparedGame();
  if (signal.aborted) return;
  const game = new LiveGame(snapshot, signal);
  if (location.pathname === "/") history.replaceState({ game: game.id }, "");
  if (game.you.role === "owner" && isSolo(game.info) && game.canAct) remember("game", game.id);
  noteTable(game);
  document.title = t.name;

  /** @type {PlayPage} */
  const page = { ...mountScreen(root, game, signal), menu: [], winNotice: [] };
  root.prepend(h("h1", { class: "visually-hidden" }, t.name));
  describeGame(page);

  const attachMissing = extend(page, EXTENSIONS);
  const menus = () => lazy(() => import("./menu.js"));
  async function showMenu() {
    const failure = await attachMissing();
    (await menus()).showMenu(page);
    if (failure) toastFailure(failure);
  }
  const help = barButton(t.help, ICONS.help, async () => (await menus()).showHelp(), "bare");
  page.controls.prepend(
    barButton(t.menu, ICONS.menu, showMenu),
    barButton(
      t.newGame,
      ICONS.plus,
      async () => (await menus()).showNewGame(page),
      game.isPlayer ? "roomy" : "",
    ),
    barButton(t.together, ICONS.people, async () =>
      (await lazy(() => import("../company/dialogs.js"))).showTogether(page),
    ),
    help,
  );
  addEventListener(
    "keydown",
    (event) => shortcutOf(event) === "?" && !keyIsTaken(event) && help.click(),
    {
      signal,
    },
  );

  const goBack = { label: t.goBack, run: returnToPreviousGame };
  const justLeft = justLeftAGame();
  if (justLeft || remark) toast(remark || t.leftGame, justLeft ? goBack : undefined);
  remark = "";
}
