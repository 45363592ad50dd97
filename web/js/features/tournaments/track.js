// A player's own table, with the leaders' progress above it.

import { api } from "../../api/http.js";
import { progressOf } from "../../contests/progress.js";
import { proofOf } from "../../contests/proof.js";
import { termsInWords } from "../../contests/terms.js";
import { mountTrack } from "../../contests/track.js";
import { contestWords } from "../../contests/words.js";
import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { confirmFirst, dotted, liveRows } from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { showLink } from "./hall.js";
import { roundButtons } from "./host-actions.js";
import { phaseOf } from "./phase.js";
import { appearance, badgeOf, standingRow, withViewer } from "./rows.js";
import { tournamentWords } from "./words.js";

/**
 * @typedef {import("./live-tournament.js").LiveTournament} LiveTournament
 * @typedef {import("../../api/protocol.js").Standing} Standing
 */

const LANES = 3;
const LEADERS_IN_MENU = 5;

/** @param {LiveTournament} live @param {Standing} standing */
function lane(live, standing) {
  const { board, player } = standing;
  const mine = player.id === live.me?.id;
  return h(
    "li",
    { class: mine && "mine" },
    badgeOf(live, standing),
    mine ? h("span", { class: "person" }, commonWords.yourself) : nameOf(standing),
    board && board.status !== "won"
      ? progressOf(board)
      : h("small", {}, board ? formatDuration(board.time_ms) : tournamentWords.hasLeft),
  );
}

/** The leaders, of whom the last gives way to the player. @param {LiveTournament} live @param {AbortSignal} signal */
function lanes(live, signal) {
  const list = h("ol", { class: "lanes", "aria-label": contestWords.standings });
  const show = liveRows(
    list,
    (/** @type {Standing} */ standing) => appearance(live, standing),
    (standing) => lane(live, standing),
  );
  live.follow(({ standings }) => {
    const shown = withViewer(live, standings.slice(0, LANES));
    if (shown.length > LANES) shown.splice(LANES - 1, 1);
    list.dataset.racers = `${Math.max(2, shown.length)}`;
    show(shown);
  }, signal);
  return list;
}

/** @param {LiveTournament} live @param {AbortSignal} signal */
function menu(live, signal) {
  const list = h("ol", { class: "rows standings", "aria-label": contestWords.standings });
  const show = liveRows(
    list,
    (/** @type {Standing} */ standing) => appearance(live, standing),
    (standing) => standingRow(live, standing),
  );
  live.follow(
    ({ standings }) => show(withViewer(live, standings.slice(0, LEADERS_IN_MENU))),
    signal,
  );
  const terms = dotted(phaseOf(live.contest), ...termsInWords(live.contest));
  return {
    top: [
      h("p", { class: "soft" }, terms),
      list,
      h("p", { class: "soft" }, tournamentWords.rule),
      ...roundButtons(live, signal),
    ],
    foot: proofOf(live.sealedDeal),
  };
}

/** @param {import("./page.js").Stage} stage */
export function showTrack(stage) {
  const { live, signal } = stage;
  const game_id = live.boardToPlay ?? "";
  async function resign() {
    await api.post("/games/{game_id}/resign", { path: { game_id } });
  }
  const { resignTitle, resignNote } = tournamentWords;
  return mountTrack(stage, {
    gameId: game_id,
    title: tournamentWords.round(live.contest.round),
    lanes: lanes(live, signal),
    menu: (open) => menu(live, open),
    share: () => showLink(live),
    resign: () => confirmFirst(resignTitle, resignNote, contestWords.resign, resign),
  });
}
