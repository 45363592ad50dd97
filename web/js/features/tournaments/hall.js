// A tournament for all who are not at a table: its lobby, its breaks and its results.

import { apiUrl } from "../../api/http.js";
import { absoluteUrl } from "../../api/site.js";
import { mountShell } from "../../app/shell.js";
import { invitation } from "../../contests/lobby.js";
import { connectionNotice, timeLeft } from "../../contests/status.js";
import { contestWords } from "../../contests/words.js";
import { commonWords } from "../../i18n/common.js";
import { errorText } from "../../i18n/errors.js";
import { tableWords } from "../../i18n/table.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, icon } from "../../ui/dom.js";
import { downloadLink } from "../../ui/download.js";
import { ICONS } from "../../ui/icons.js";
import { linkToPass, publicLink } from "../../ui/links.js";
import { nameForm } from "../../ui/name-form.js";
import { confirmFirst, pageLink, section, setText } from "../../ui/parts.js";
import { roundButtons, showManagement } from "./host-actions.js";
import { nextStart, phaseOf, spacedCode, termsOf, titleOf } from "./phase.js";
import { resultsPanel } from "./results.js";
import { podium } from "./rows.js";
import { tournamentWords } from "./words.js";

/** @typedef {import("./live-tournament.js").LiveTournament} LiveTournament */

const SEATS = 500;

/** The address to type, and the code to enter there. @param {string} code */
export const codeNote = (code) =>
  h(
    "p",
    { class: "code-note" },
    h("span", {}, tournamentWords.enterAt(absoluteUrl("/t").replace(/^\w+:\/\//, ""))),
    " ",
    h("b", {}, spacedCode(code)),
  );

/** @param {LiveTournament} live */
export function showLink({ contest: { id, code } }) {
  const note = code ? contestWords.inviteNote : tournamentWords.resultsNote;
  openDialog(contestWords.share, [
    linkToPass(publicLink(`/t/${id}`), note),
    code && codeNote(code),
  ]);
}

/** What the viewer should know of their own part. @param {LiveTournament} live */
function promptFor({ contest, isHost, isBanned, inRound, boardWithLostMoves }) {
  const { you, status, players, playing, start_at } = contest;
  if (contest.removed) return tournamentWords.removed;
  if (you && contest.round) {
    const { place, points } = you.standing;
    const yours = points
      ? tournamentWords.yourPlace(commonWords.place(place), points)
      : tournamentWords.noPoints;
    const lost = !!you.game_id && you.game_id === boardWithLostMoves && contestWords.movesLost;
    const waits = status === "break" && !isHost && start_at === null;
    const next = inRound ? tournamentWords.stillPlaying(playing) : waits && tournamentWords.waiting;
    return [lost, yours, next].filter(Boolean).join(" ");
  }
  if (status === "finished") return contest.round ? "" : tournamentWords.neverStarted;
  if (isBanned) return errorText("banned");
  if (contest.has_left && !isHost) return tournamentWords.youLeft;
  if (isHost && inRound) return tournamentWords.stillPlaying(playing);
  if (isHost) return players ? "" : tournamentWords.nobodyYet;
  if (you) return start_at === null ? tournamentWords.joined : tournamentWords.joinedOnTime;
  if (players >= SEATS) return tournamentWords.full;
  return inRound ? tournamentWords.joinLate : tournamentWords.invited;
}

/** @param {string} id */
function csvLink(id) {
  // Where a comma marks decimals, a spreadsheet expects semicolons between the cells.
  const separator = (0.5).toLocaleString(navigator.language).includes(",") ? "semicolon" : "comma";
  const parts = { path: { tournament_id: id }, query: { separator } };
  return downloadLink(
    tournamentWords.csv,
    apiUrl("/tournaments/{tournament_id}/results.csv", parts),
  );
}

/** @param {LiveTournament} live @param {AbortSignal} signal */
function nextStep(live, signal) {
  const { id } = live.contest;
  const title = h("h2", { "aria-live": "polite" });
  const prompt = h("p", { class: "prompt", tabindex: -1 });
  const joining = nameForm(live.me, contestWords.join, async (me) => {
    live.signIn(me);
    await live.post("join");
    prompt.focus(); // not "Leave", which a second Enter would press
  });
  const leave = button(contestWords.leave, () => {
    const { leaveTitle, leaveNote, leaveLobbyNote } = tournamentWords;
    const note = live.contest.round ? leaveNote : leaveLobbyNote;
    confirmFirst(leaveTitle, note, contestWords.leave, () => live.post("leave"));
  });
  const manage = button(tournamentWords.manage, () => showManagement(live));
  const screen = pageLink(
    `/t/${id}/screen`,
    { class: "button" },
    icon(ICONS.screen),
    tournamentWords.bigScreen,
  );
  const share = button(contestWords.share, () => showLink(live), { icon: ICONS.share });
  const csv = csvLink(id);
  const [start, end] = roundButtons(live, signal);
  const actions = h("div", { class: "actions" }, start, end, manage, screen, csv, share, leave);

  live.follow((tournament) => {
    const { you, removed, has_left, players } = tournament;
    const over = tournament.status === "finished";
    setText(title, phaseOf(tournament));
    setText(prompt, promptFor(live));
    const isShutOut = removed || live.isBanned || (players >= SEATS && !has_left);
    joining.hidden = over || !!you || live.isHost || isShutOut;
    leave.hidden = over || !you;
    manage.hidden = over || !live.isHost;
    screen.hidden = (!!you && !live.isHost) || (over && !tournament.round);
    screen.classList.toggle("for-guests", !live.isHost);
    csv.hidden = !live.closedRounds || !(over || live.isHost);
    share.hidden = !over || !tournament.round;
  }, signal);
  return h(
    "section",
    { class: "panel sheet next-step" },
    h("div", { class: "phase" }, title, timeLeft(live, signal), nextStart(live, signal)),
    podium(live, signal),
    prompt,
    joining,
    actions,
  );
}

/** @param {import("./page.js").Stage} stage */
export function showHall({ root, live, crowd, signal }) {
  const { id, code } = live.contest;
  const { heading, subtitle, content } = mountShell(root, "tournament", "", "hall");
  heading.dir = "auto";
  const inviting = invitation(tournamentWords.invite, `/t/${id}`);
  if (code) inviting.append(codeNote(code));
  const rule = section(tournamentWords.scoring, h("p", { class: "soft" }, tournamentWords.rule));
  rule.classList.add("rule");
  const results = resultsPanel(live, signal);
  live.follow((tournament) => {
    const over = tournament.status === "finished";
    setText(heading, titleOf(tournament));
    if (tournament.name && !live.isHost) heading.dataset.tournament = id;
    else delete heading.dataset.tournament;
    document.title = `${titleOf(tournament)} · ${tableWords.name}`;
    setText(subtitle, termsOf(tournament));
    content.classList.toggle("hosting", live.isHost && !tournament.round);
    inviting.hidden = over;
    results.hidden = rule.hidden = over && !tournament.round;
  }, signal);
  fill(
    content,
    nextStep(live, signal),
    inviting,
    results,
    rule,
    connectionNotice(live, signal),
    crowd.bubbles,
  );
}
