// The big screen, `/t/{id}/screen`. Every player can see it, so it shows no card during a round.
// Nor does it show reactions: they would put any name on the wall, a removed player's too.

import { progressOf } from "../../contests/progress.js";
import { showViews } from "../../contests/stage.js";
import { connectionNotice, countdown, timeLeft } from "../../contests/status.js";
import { contestWords } from "../../contests/words.js";
import { tableWords } from "../../i18n/table.js";
import { fill, h, icon, iconButton } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { publicLink, qrCode } from "../../ui/links.js";
import { loadStyles } from "../../ui/loading.js";
import { liveRows, pageLink, setText } from "../../ui/parts.js";
import { avatar, nameOf } from "../../ui/people.js";
import { bestGame } from "./best-game.js";
import { codeNote } from "./hall.js";
import { roundButtons } from "./host-actions.js";
import { isUnfinished, LiveTournament } from "./live-tournament.js";
import { nextStart, phaseOf, termsOf, titleOf } from "./phase.js";
import { appearance, badgeOf, noteOf, podium, pointsOf } from "./rows.js";
import { tournamentWords } from "./words.js";

/**
 * @typedef {import("./page.js").Stage} Stage
 * @typedef {import("../../api/protocol.js").Standing} Standing
 */

loadStyles("screen.css", import.meta.url);

const NAMES_IN_LOBBY = 42;
const NAMES_IN_ROW = 3;
const LEADERS = 10;

/** @param {Stage} stage */
function header({ live, signal }) {
  const [title, terms, phase] = [h("h1", { dir: "auto" }), h("p"), h("h2")];
  live.follow((tournament) => {
    setText(title, titleOf(tournament));
    document.title = `${titleOf(tournament)} · ${tableWords.name}`;
    setText(terms, termsOf(tournament));
    setText(phase, phaseOf(tournament));
  }, signal);
  const clocks = [timeLeft(live, signal), nextStart(live, signal)];
  return h(
    "header",
    {},
    h("div", {}, title, terms),
    h("div", { class: "phase" }, phase, ...clocks),
  );
}

/** @param {Stage} stage */
function footer({ live, signal }) {
  const { bigScreenOff, fullScreen, rule } = tournamentWords;
  const back = { class: "icon-button", "aria-label": bigScreenOff, title: bigScreenOff };
  const resize = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return h(
    "footer",
    {},
    h("p", {}, rule),
    ...roundButtons(live, signal),
    document.fullscreenEnabled && iconButton(fullScreen, ICONS.screen, resize),
    pageLink(`/t/${live.contest.id}`, back, icon(ICONS.close)),
  );
}

/** @param {LiveTournament} live */
const wayIn = ({ contest: { id, code } }) =>
  h(
    "section",
    { class: "panel way-in" },
    qrCode(publicLink(`/t/${id}`)),
    code ? codeNote(code) : h("p", {}, tournamentWords.resultsNote),
  );

/** @param {Stage} stage */
function arrivals({ live, signal }) {
  const [count, list, rest] = [h("h2"), h("ul"), h("p")];
  const show = liveRows(
    list,
    (/** @type {Standing} */ { player }) => player,
    (standing) => h("li", {}, avatar(standing), nameOf(standing)),
  );
  live.follow(({ players, standings }) => {
    setText(count, tournamentWords.players(players));
    const shown = players > standings.length ? standings.slice(0, -NAMES_IN_ROW) : standings;
    show(shown);
    rest.hidden = players === shown.length;
    setText(rest, tournamentWords.more(players - shown.length));
  }, signal);
  return h("section", { class: "arrivals" }, count, list, rest);
}

/** @param {LiveTournament} live @param {Standing} standing */
function leaderRow(live, standing) {
  const { board } = standing;
  const won = live.inRound && board?.status === "won";
  const note = noteOf(live, standing);
  return h(
    "li",
    {},
    badgeOf(live, standing),
    nameOf(standing),
    board && isUnfinished(board) ? progressOf(board) : h("small", { class: won && "won" }, ...note),
    pointsOf(standing.points),
  );
}

/** @param {Stage} stage */
function leaders({ live, signal }) {
  const list = h("ol", { class: "leaders", "aria-label": contestWords.standings });
  const show = liveRows(
    list,
    (/** @type {Standing} */ standing) => appearance(live, standing),
    (standing) => leaderRow(live, standing),
  );
  live.follow(({ standings }) => show(standings.slice(0, LEADERS)), signal);
  return list;
}

/** @param {Stage} stage */
function stillPlaying({ live, signal }) {
  const [figure, all] = [h("b"), h("span")];
  live.follow(({ playing, players }) => {
    setText(figure, `${playing}`);
    setText(all, tournamentWords.playingOf(players));
  }, signal);
  return h("p", { class: "still-playing" }, figure, " ", all);
}

/** @param {LiveTournament} live */
const sceneOf = ({ inRound, contest }) => (inRound ? "round" : contest.status);

/** @param {Stage} stage */
function showScreen(stage) {
  const { root, live, signal } = stage;
  const scene = sceneOf(live);
  const feature = () =>
    scene === "round"
      ? stillPlaying(stage)
      : scene === "break"
        ? bestGame(live, signal)
        : podium(live, signal);
  const body =
    scene === "lobby"
      ? [wayIn(live), arrivals(stage)]
      : live.contest.round
        ? [leaders(stage), h("div", { class: "side" }, feature(), wayIn(live))]
        : [];
  fill(
    root,
    h(
      "div",
      { class: "big-screen", "data-scene": scene },
      header(stage),
      ...body,
      footer(stage),
      countdown(live, () => live.contest.status !== "countdown", signal),
      connectionNotice(live, signal),
    ),
  );
}

/** @param {HTMLElement} root @param {string[]} params @param {AbortSignal} signal */
export async function mount(root, [id], signal) {
  const live = await LiveTournament.open(id, NAMES_IN_LOBBY, signal);
  if (signal.aborted) return;
  await showViews(root, live, () => [showScreen, `${sceneOf(live)} ${live.contest.round}`], signal);
}
