// A player's own table in a contest, with the others' progress above it.

import { api } from "../api/http.js";
import { celebrate } from "../board/celebration.js";
import { LiveGame } from "../game/live-game.js";
import { menuWords } from "../i18n/menus.js";
import { tableWords } from "../i18n/table.js";
import { reducedMotion } from "../player/settings.js";
import { barButton, mountScreen } from "../table/screen.js";
import { cueStart } from "../table/start-cue.js";
import { offerWayOut } from "../table/way-out.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { lazy } from "../ui/loading.js";
import { dotted, within } from "../ui/parts.js";
import { showSettings } from "../ui/settings-dialog.js";
import { countdown, timeLeft } from "./status.js";
import { contestWords } from "./words.js";

/**
 * @typedef {import("./stage.js").Stage<import("./live.js").LiveContest<any>>} Stage
 * @typedef {import("../ui/dom.js").Child} Child
 *
 * @typedef {object} Track
 * @property {string} gameId
 * @property {string} title a word or two, for the button that opens the menu
 * @property {HTMLElement} lanes
 * @property {(signal: AbortSignal) => {top: Child[], foot: Child}} menu around its buttons
 * @property {() => unknown} share
 * @property {() => unknown} resign
 */

/** The last set flies home, and the cards dance for a moment before the results take over. */
const LAST_SET_MS = 950;
const DANCE_MS = 2800;

/** @param {Stage} stage @param {Track} track */
function showMenu({ crowd, signal }, track) {
  const open = within(signal);
  const showRules = async () => (await lazy(() => import("../app/play/help.js"))).showHelp();
  const { top, foot } = track.menu(open.signal);
  const dialog = openDialog(track.title, [
    ...top,
    crowd.reactionButtons(() => dialog.close()),
    h(
      "div",
      { class: "actions" },
      button(contestWords.share, track.share),
      button(menuWords.settings, showSettings),
      button(menuWords.rulesTitle, showRules),
      button(contestWords.resign, track.resign, { class: "button danger" }),
    ),
    crowd.muteSwitches(["reactions"]),
    foot,
  ]);
  dialog.addEventListener("close", () => open.abort());
}

/**
 * Moves that were drawn here may not have reached the server when it closed the board.
 * @param {Stage} stage
 * @param {LiveGame} game
 */
function watchForLostMoves({ live, signal }, game) {
  game.on("refused", ({ code }) => code === "game_over" && live.noteLostMoves(game.id));
  signal.addEventListener("abort", async () => {
    if (!game.backlog) return;
    // The server may have the moves, and only its answers be missing.
    const { moves } = game.state;
    const stored = await api
      .get("/games/{game_id}", { path: { game_id: game.id } })
      .catch(() => null);
    if (stored?.state.status === "ended" && stored.state.moves !== moves)
      live.noteLostMoves(game.id);
  });
}

/** @param {Stage} stage @param {Track} track */
export async function mountTrack(stage, track) {
  const { root, live, crowd, signal, linger } = stage;
  const snapshot = await api.get("/games/{game_id}", { path: { game_id: track.gameId } });
  if (signal.aborted) return;
  const game = new LiveGame(snapshot, signal);
  const screen = mountScreen(root, game, signal);
  const { table, about, gauges, banner, tray, controls } = screen;
  offerWayOut(screen, () => [button(contestWords.resign, track.resign)]);
  document.title = `${track.title} · ${tableWords.name}`;
  root.prepend(h("h1", { class: "visually-hidden" }, track.title));
  scrollTo(0, 0);
  cueStart(game, contestWords.go, signal);
  watchForLostMoves(stage, game);

  about.append(
    h(
      "div",
      { class: "game-summary" },
      h("b", {}, timeLeft(live, signal)),
      h("small", {}, dotted(track.title, tableWords.suits(live.contest.suits))),
    ),
  );
  gauges.prepend(crowd.counter(["reactions"], signal));
  banner.append(track.lanes);
  banner.addEventListener("click", () => showMenu(stage, track));
  controls.prepend(barButton(track.title, ICONS.podium, () => showMenu(stage, track)));
  tray.append(
    crowd.bubbles,
    countdown(live, () => game.confirmed.status !== "waiting", signal) ?? "",
  );
  // Somebody may be watching this one board rather than the whole contest.
  game.on("message", (message) => crowd.hear(message));

  /** @param {number} milliseconds */
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  let { status } = game.confirmed;
  game.on("change", () => {
    if (game.confirmed.status === status) return;
    ({ status } = game.confirmed);
    if (status !== "won" || reducedMotion()) return;
    linger(
      pause(LAST_SET_MS)
        .then(() => signal.aborted || celebrate(table.board, signal))
        .then(() => pause(DANCE_MS)),
    );
  });
}
