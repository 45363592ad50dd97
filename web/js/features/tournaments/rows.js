// A player's line in the standings, and the podium.

import { figuresOf } from "../../contests/progress.js";
import { contestWords } from "../../contests/words.js";
import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { fill, h } from "../../ui/dom.js";
import { placeBadge, wholeFacts } from "../../ui/parts.js";
import { avatar, nameOf } from "../../ui/people.js";
import { isUnfinished } from "./live-tournament.js";
import { tournamentWords } from "./words.js";

/**
 * @typedef {import("./live-tournament.js").LiveTournament} LiveTournament
 * @typedef {import("../../api/protocol.js").Standing} Standing
 * @typedef {import("../../api/protocol.js").BoardResult} BoardResult
 */

const LONG_NAME = 20;

/** Everything that a row shows, and so not each move. @param {LiveTournament} live @param {Standing} standing */
export const appearance = (live, { board, time_ms, ...rest }) => [
  rest,
  board && [board.status, board.sets, board.turned, board.deals_left],
  !isUnfinished(board) && time_ms,
  live.contest.status,
  live.me?.id,
];

/** The leaders, and the viewer after them if need be. @param {LiveTournament} live @param {Standing[]} leaders */
export function withViewer({ contest: { you } }, leaders) {
  const isAmong = leaders.some(({ player }) => player.id === you?.standing.player.id);
  return you && !isAmong ? [...leaders, you.standing] : leaders;
}

/** @param {BoardResult} board */
export const outcomeOf = (board) =>
  board.status === "won"
    ? [tournamentWords.wonIn(formatDuration(board.time_ms))]
    : wholeFacts(
        commonWords.sets(board.sets),
        figuresOf({ ...board, deals_left: null }),
        board.status === "resigned" && contestWords.resigned,
      );

/** What breaks a tie. @param {Standing} standing */
const totalsOf = ({ wins, time_ms }) =>
  wholeFacts(wins > 0 && tournamentWords.wins(wins), time_ms > 0 && formatDuration(time_ms));

/** @param {LiveTournament} live @param {Standing} standing */
export const noteOf = ({ inRound }, standing) =>
  !inRound ? totalsOf(standing) : standing.board ? outcomeOf(standing.board) : [];

/** @param {number} points */
export const pointsOf = (points) =>
  h(
    "b",
    { class: "figure" },
    h("span", { "aria-hidden": "true" }, `${points}`),
    h("span", { class: "visually-hidden" }, tournamentWords.points(points)),
  );

/** Medals wait for the end, and for a point. @param {LiveTournament} live @param {Standing} standing */
export const badgeOf = ({ contest }, { place, points }) =>
  placeBadge(place, contest.status === "finished" && points > 0 && place <= 3);

/**
 * @param {LiveTournament} live
 * @param {Standing} standing
 * @param {import("../../ui/dom.js").Child} [action]
 */
export function standingRow(live, standing, action) {
  const { player } = standing;
  const mine = player.id === live.me?.id;
  const started = live.contest.round > 0;
  const name = nameOf(
    standing,
    mine && commonWords.you,
    player.id === live.contest.host_id && contestWords.host,
    standing.has_left && tournamentWords.hasLeft,
  );
  const note = noteOf(live, standing);
  return h(
    "li",
    { class: mine && "mine" },
    started ? badgeOf(live, standing) : avatar(standing),
    h("div", { class: "row-text" }, name, note.length > 0 && h("small", {}, ...note)),
    started && pointsOf(standing.points),
    action,
  );
}

/** Hidden until the tournament has ended with somebody ahead. @param {LiveTournament} live @param {AbortSignal} signal */
export function podium(live, signal) {
  const list = h("ol", { class: "podium", "aria-label": tournamentWords.podium });
  /** @param {Standing} standing */
  const step = (standing) =>
    h(
      "li",
      { "data-place": standing.place, class: standing.player.name.length > LONG_NAME && "long" },
      avatar(standing),
      nameOf(standing),
      h("small", {}, tournamentWords.points(standing.points)),
      h("b", { role: "img", "aria-label": commonWords.place(standing.place) }, `${standing.place}`),
    );
  let shown = "";
  live.follow(({ status, standings }) => {
    const best = status === "finished" ? standings.slice(0, 3).filter(({ points }) => points) : [];
    list.hidden = !best.length;
    if (shown !== (shown = JSON.stringify(best))) fill(list, ...best.map(step));
  }, signal);
  return list;
}
