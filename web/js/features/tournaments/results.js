// The hall's list: the standings, or one round's results with their replays.

import { api } from "../../api/http.js";
import { renameLink, showRename } from "../../contests/lobby.js";
import { proofOf } from "../../contests/proof.js";
import { contestWords } from "../../contests/words.js";
import { commonWords } from "../../i18n/common.js";
import { errorText } from "../../i18n/errors.js";
import { choice } from "../../ui/dialog.js";
import { button, fill, h, icon, iconButton } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { liveRows, pageLink, placeBadge, section, setText } from "../../ui/parts.js";
import { nameOf, spokenName } from "../../ui/people.js";
import { keepPlace } from "../../ui/reading-place.js";
import { confirmRemoving, letBack } from "./host-actions.js";
import { appearance, outcomeOf, pointsOf, standingRow, withViewer } from "./rows.js";
import { tournamentWords } from "./words.js";

/**
 * @typedef {import("./live-tournament.js").LiveTournament} LiveTournament
 * @typedef {import("../../api/protocol.js").Standing} Standing
 */

const POLL_MS = 3000;

/** @param {LiveTournament} live @param {Standing} standing */
function actionFor(live, { player }) {
  if (player.id === live.me?.id)
    return iconButton(contestWords.rename, ICONS.pencil, () => showRename(live));
  const label = contestWords.remove(spokenName({ player }));
  return live.isHost && iconButton(label, ICONS.close, () => confirmRemoving(live, player));
}

/** Those whom the host has removed. Nobody else is told of them. @param {LiveTournament} live @param {AbortSignal} signal */
function removedPlayers(live, signal) {
  const list = h("ul", { class: "rows", "aria-label": tournamentWords.removedPlayers });
  const part = h("div", {}, h("h3", { class: "caption" }, tournamentWords.removedPlayers), list);
  const show = liveRows(
    list,
    (/** @type {import("../../api/protocol.js").Player} */ player) => player,
    (player) =>
      h(
        "li",
        {},
        h("div", { class: "row-text" }, nameOf({ player })),
        button(tournamentWords.letBack, () => letBack(live, player), { class: "link" }),
      ),
  );
  live.follow(({ removed_players = [] }) => {
    part.hidden = !removed_players.length;
    show(removed_players);
  }, signal);
  return part;
}

/** The socket brings the leaders. The rest are fetched, for those who want them. @param {LiveTournament} live @param {AbortSignal} signal */
function overall(live, signal) {
  const list = h("ol", { class: "rows standings", "aria-label": contestWords.standings });
  const show = liveRows(
    list,
    (/** @type {Standing} */ standing) => appearance(live, standing),
    // An action in one row alone would push its points out of line.
    (standing) =>
      standingRow(
        live,
        standing,
        (live.isHost || !live.contest.round) && actionFor(live, standing),
      ),
  );
  let wantsAll = live.isHost;
  /** @type {import("../../api/protocol.js").Tournament | null} */
  let all = null;
  let fetching = false;
  const more = button(tournamentWords.showAll, () => ((wantsAll = true), fetchAll()));
  const rename = renameLink(live);
  const isCut = () => live.contest.players > live.contest.standings.length;

  function draw() {
    if (!isCut()) all = null;
    show(withViewer(live, (all ?? live.contest).standings));
    more.hidden = !isCut() || !!all;
    rename.hidden = !live.contest.you || live.isHost || !live.contest.round;
  }
  async function fetchAll() {
    if (fetching) return;
    fetching = true;
    const { path } = live.route;
    all = await api.get("/tournaments/{tournament_id}", { path }).finally(() => (fetching = false));
    draw();
  }
  function poll() {
    const isFinal = all?.status === "finished" && all.revision >= live.contest.revision;
    // The page already tells of a lost connection, and the next poll makes up for this one.
    if (wantsAll && isCut() && !isFinal && !document.hidden) fetchAll().catch(() => {});
  }
  const timer = setInterval(poll, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  live.follow(({ status, players }) => {
    draw();
    // Only the host acts on the list, and must see a removal at once.
    if (status !== all?.status || (live.isHost && players < all.players)) poll();
  }, signal);
  return h("div", { class: "stack" }, list, more, rename, removedPlayers(live, signal));
}

/** @param {LiveTournament} live @param {import("../../api/protocol.js").RoundResult} result */
function resultRow(live, { player, place, board }) {
  const mine = player.id === live.me?.id;
  const label = `${commonWords.replay}: ${spokenName({ player })}`;
  const attributes = { class: "icon-button", "aria-label": label, title: commonWords.replay };
  return h(
    "li",
    { class: mine && "mine" },
    placeBadge(place, board.points > 0),
    h(
      "div",
      { class: "row-text" },
      nameOf({ player }, mine && commonWords.you),
      h("small", {}, ...(board.moves ? outcomeOf(board) : [tournamentWords.noMoves])),
    ),
    pointsOf(board.points),
    board.moves > 0 && player.name
      ? pageLink(`/g/${board.game_id}/replay`, attributes, icon(ICONS.replay))
      : h("span", { class: "icon-button" }),
  );
}

/** @param {LiveTournament} live @param {number} round */
async function ofRound(live, round) {
  const found = await api.get("/tournaments/{tournament_id}/rounds/{round}", {
    path: { ...live.route.path, round },
  });
  const rows = found.results.map((result) => resultRow(live, result));
  return [
    h("ol", { class: "rows standings", "aria-label": tournamentWords.round(round) }, ...rows),
    proofOf({ ...found, id: `${live.contest.id}.${round}` }),
  ];
}

/** @param {LiveTournament} live @param {AbortSignal} signal */
export function resultsPanel(live, signal) {
  const [tabs, body] = [h("div", { class: "round-tabs" }), h("div", { class: "stack" })];
  const standings = overall(live, signal);
  const panel = section("", tabs, body);
  panel.classList.add("company");
  let chosen = 0;
  // Coming back from a replay returns to its row. After playing a round, the standings come first.
  const left = keepPlace(() => ({ chosen, top: scrollY, round: live.contest.round }), signal);
  const place = left?.round === live.contest.round ? left : null;

  /** @param {number} round 0 for the standings */
  async function choose(round) {
    chosen = round;
    if (!round) return fill(body, standings);
    body.ariaBusy = "true";
    const content = await ofRound(live, round).catch((error) => [
      h("p", { class: "soft", role: "alert" }, errorText(error)),
    ]);
    body.ariaBusy = null;
    if (chosen === round) fill(body, ...content);
  }
  choose(place?.chosen ?? 0).then(() => place && !signal.aborted && scrollTo(0, place.top));

  live.onPeopleChanged(() => chosen && choose(chosen), signal);

  let closed = 0;
  live.follow(({ players }) => {
    setText(panel.children[0], tournamentWords.players(players));
    tabs.hidden = !live.closedRounds;
    if (closed === (closed = live.closedRounds)) return;
    /** @type {[number, string][]} */
    const rounds = Array.from({ length: closed + 1 }, (_, round) => [
      round,
      !round ? tournamentWords.overall : closed < 3 ? tournamentWords.round(round) : `${round}`,
    ]);
    fill(tabs, choice(tournamentWords.byRound, rounds, chosen, choose));
  }, signal);
  return panel;
}
