// A race seen from outside, by a watcher or by a racer who is done: all the boards, the
// standings, and in the end the results.

import { formatDuration } from "../../i18n/index.js";
import { r } from "../../i18n/race.js";
import { w } from "../../i18n/together.js";
import { api } from "../../net/api.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, loadStyles, navigate } from "../../ui/dom.js";
import { GLYPHS } from "../together/icons.js";
import { linkToPass, publicLink } from "../together/links.js";
import { mainButton, pageLink, setText } from "../together/parts.js";
import { spokenName } from "../together/people.js";
import { mountShell } from "../together/shell.js";
import { allBoards } from "./boards.js";
import { showNewRace, termsOf } from "./options.js";
import { proofOf } from "./proof.js";
import { standingsList } from "./standings.js";
import { connectionNotice, countdown, timeLeft } from "./status.js";

/**
 * @typedef {import("../../state/live-race.js").LiveRace} LiveRace
 * @typedef {import("../../net/protocol.js").Race} Race
 */

loadStyles("stands.css");

/** @param {Race} race */
export function showRaceLink(race) {
  openDialog(r.share, [linkToPass(publicLink(`/r/${race.id}`), r.watchNote)]);
}

/** @param {LiveRace} live */
function headline({ race, seat }) {
  const winners = race.racers.filter(({ place, status }) => place === 1 && status === "won");
  if (race.status === "finished" && !winners.length) return r.nobodyFinished;
  if (winners.length === 1 && winners[0] === seat) return r.youWon;
  if (seat?.place && seat.place > 1) return r.youPlaced(w.place(seat.place));
  if (race.status !== "finished") return r.standings;
  return winners.length === 1 ? r.winner(spokenName(winners[0])) : r.tie;
}

/** @param {LiveRace} live */
function remark({ race, seat }) {
  if (race.status !== "finished") {
    const playing = race.racers.filter(({ status }) => ["waiting", "playing"].includes(status));
    const people = playing.some(({ computer }) => !computer);
    const wait = people ? seat && r.othersPlaying : playing.length > 0 && r.playingOut;
    return [wait, race.spectators === "blind" && r.blindNote].filter(Boolean).join(" ");
  }
  const lasted = (race.ends_at ?? 0) - (race.starts_at ?? 0);
  if (lasted >= race.time_limit_ms) return r.timeUp;
  const playedOut = race.racers.some(({ time_ms }) => (time_ms ?? 0) > lasted);
  return playedOut ? r.playedOut : r.lasted(formatDuration(lasted));
}

/** @param {LiveRace} live */
function nextSteps(live) {
  const { race, seat } = live;
  const share = button(r.share, () => showRaceLink(race), { icon: GLYPHS.share });
  if (race.status !== "finished") return [share];
  if (race.rematch_id)
    return [pageLink(`/r/${race.rematch_id}`, { class: "button primary" }, r.toRematch), share];
  async function rematch() {
    const { id } = await api.post(`${live.path}/rematch`);
    // The socket may have brought us there already.
    if (location.pathname.endsWith(race.id)) navigate(`/r/${id}`);
  }
  return [
    seat ? mainButton(r.rematch, rematch) : mainButton(r.newRace, () => showNewRace("friends")),
    share,
  ];
}

/** @param {import("./index.js").Stage} stage */
export function showStands({ root, live, crowd, signal }) {
  const { header, heading, subtitle, content } = mountShell(root, "race", r.race, "stands");
  header.lastElementChild?.before(crowd.counter(["reactions"], signal));
  fill(subtitle, timeLeft(live, signal), h("span", {}, termsOf(live.race)));

  const title = h("h2", { "aria-live": "polite" });
  const note = h("p", { class: "soft" });
  const summary = h("div", {}, title, note);
  const actions = h("div", { class: "actions" });
  const proof = h("div");
  let phase = "";
  function update() {
    const finished = live.race.status === "finished";
    setText(heading, finished ? r.results : r.race);
    setText(title, headline(live));
    setText(note, remark(live));
    content.classList.toggle("decided", finished || !!live.seat);
    if (phase === `${finished} ${live.race.rematch_id}`) return;
    phase = `${finished} ${live.race.rematch_id}`;
    fill(actions, ...nextSteps(live));
    // Eight results would push the rematch off a phone's screen.
    if (finished) summary.after(actions);
    fill(proof, h("p", { class: "soft" }, r.ranking), proofOf(live.race));
  }

  fill(
    content,
    h(
      "section",
      { class: "panel sheet scoreboard" },
      summary,
      standingsList(live, signal),
      actions,
      proof,
    ),
    allBoards(live, signal),
    h("div", { class: "cheer" }, crowd.reactionButtons()),
    countdown(live, () => live.race.status !== "countdown", signal),
    connectionNotice(live, signal),
    crowd.bubbles,
  );
  live.on("change", update, signal);
  update();
}
