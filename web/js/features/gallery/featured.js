// The large board at the top of "Live now": the best game on show, or else the computer's.

import { api, failedWith } from "../../api/http.js";
import { Board } from "../../board/board.js";
import { commonWords } from "../../i18n/common.js";
import { tableWords } from "../../i18n/table.js";
import { fill, h } from "../../ui/dom.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { dotted, pageLink, setPips, within } from "../../ui/parts.js";
import { nameOf, ownerOf } from "../../ui/people.js";
import { galleryWords } from "./words.js";

/**
 * @typedef {import("../../app/features.js").OnShow} OnShow
 *
 * What a game on the featured board draws into.
 * @typedef {object} Screen
 * @property {Board} board
 * @property {HTMLElement} caption who is playing, and how far they have got
 * @property {HTMLElement} foot
 */

// It asks rather than listens, so that a passer-by is not named to the player as a watcher.
const REFRESH_MS = 1500;
/** A game that stands still for this long gives way to another. */
const STILL_MS = 60_000;
const AFTER_THE_END_MS = 4000;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * Shows a game until it ends, stands still or is no longer offered.
 * @param {Screen} screen
 * @param {OnShow} game
 * @param {() => boolean} isOffered
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} false if this viewer may not see its cards
 */
async function follow({ board, caption, foot }, game, isOffered, signal) {
  let [version, movedAt] = [-1, Date.now()];
  for (; !signal.aborted && isOffered(); await pause(REFRESH_MS)) {
    if (document.hidden) continue;
    if (Date.now() - movedAt > STILL_MS) break;
    const snapshot = await api
      .get("/games/{game_id}", { path: { game_id: game.id } })
      .catch((error) => (failedWith(error, "not_found") ? null : undefined));
    if (snapshot === null || snapshot?.you.blind || signal.aborted) return false;
    if (!snapshot || snapshot.version === version) continue;
    const { state } = snapshot;
    if (version < 0) fill(foot, pageLink(game.path, { class: "button primary" }, game.invitation));
    [version, movedAt] = [snapshot.version, Date.now()];
    board.show(state);
    const facts = dotted(tableWords.suits(state.suits), commonWords.moves(state.moves));
    fill(
      caption,
      h("div", { class: "row-text" }, nameOf(ownerOf(snapshot.game)), h("small", {}, facts)),
      setPips(state.home.length),
    );
    if (state.status !== "won" && state.status !== "ended") continue;
    await pause(AFTER_THE_END_MS);
    break;
  }
  return true;
}

/** @param {AbortSignal} signal */
export function featuredBoard(signal) {
  // A board on a "felt" numbers its columns, which the computer's sentences refer to.
  const felt = h("div", { class: "felt" });
  /** @type {Screen} */
  const screen = {
    board: new Board(felt),
    caption: h("div", { class: "card-caption" }),
    foot: h("div", { class: "featured-foot" }),
  };
  signal.addEventListener("abort", () => screen.board.destroy());
  /** @type {Map<unknown, OnShow[]>} */
  const offers = new Map();
  /** Those that have had their turn, each with its moves at the time. @type {Map<string, number>} */
  const shown = new Map();
  const hidden = new Set();
  /** @type {AbortController | null} */
  let computersTurn = null;

  const offered = () => [...offers.values()].flat();
  const best = () =>
    offered()
      .filter(({ id, moves }) => shown.get(id) !== moves && !hidden.has(id))
      .sort((a, b) => b.sets - a.sets || b.moves - a.moves)[0];

  /** The computer's code needs a reload of the page. @param {AbortSignal} turn */
  function explainUntil(turn) {
    fill(screen.foot, tableWords.notLoaded);
    return new Promise((resume) => turn.addEventListener("abort", resume));
  }

  async function run() {
    while (!signal.aborted) {
      const game = best();
      if (game) {
        const latest = () => offered().find(({ id }) => id === game.id);
        if (!(await follow(screen, game, () => !!latest(), signal))) hidden.add(game.id);
        shown.set(game.id, (latest() ?? game).moves);
        continue;
      }
      const turn = (computersTurn = within(signal)).signal;
      const computer = await keepLoading(() => lazy(() => import("./computer.js")), turn);
      if (computer) await computer.playForShow(screen, turn);
      else if (!turn.aborted) await explainUntil(turn);
    }
  }

  return {
    element: h(
      "section",
      { class: "panel sheet featured", "aria-label": galleryWords.featured },
      screen.caption,
      felt,
      screen.foot,
    ),
    /** Gives one list its own way to say which games it has just now. */
    offerer() {
      const list = {};
      return (/** @type {OnShow[]} */ games) => {
        offers.set(list, games);
        if (best()) computersTurn?.abort();
      };
    },
    /** Call it once every list has made its first offer. */
    start: () => void run(),
  };
}
