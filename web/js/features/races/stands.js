// A race seen from outside, by a watcher or by a racer who is done: all the boards, the
// standings, and in the end the results.

import { renameLink } from "../../contests/lobby.js";
import { proofOf } from "../../contests/proof.js";
import { connectionNotice, countdown, timeLeft } from "../../contests/status.js";
import { contestWords } from "../../contests/words.js";
import { api } from "../../api/http.js";
import { currentPath } from "../../api/site.js";
import { mountShell } from "../../app/shell.js";
import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, icon, navigate, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { linkToPass, publicLink } from "../../ui/links.js";
import { loadStyles } from "../../ui/loading.js";
import { mainButton, pageLink, setText } from "../../ui/parts.js";
import { spokenName } from "../../ui/people.js";
import { allBoards } from "./boards.js";
import { showNewRace, termsOf } from "./options.js";
import { quickWords } from "./quick-words.js";
import { raceNow, raceNowButton } from "./quick.js";
import { ownRating } from "./rating.js";
import { standingsList } from "./standings.js";
import { raceWords } from "./words.js";

/**
 * @typedef {import("./live-race.js").LiveRace} LiveRace
 * @typedef {import("../../api/protocol.js").Race} Race
 */

loadStyles("stands.css", import.meta.url);

const JUST_BEGUN_MS = 60_000;

/** @param {Race} race */
export function showRaceLink(race) {
  openDialog(contestWords.share, [linkToPass(publicLink(`/r/${race.id}`), raceWords.watchNote)]);
}

/** @param {LiveRace} live */
function headline({ race, seat }) {
  const winners = race.racers.filter(({ place, status }) => place === 1 && status === "won");
  const firsts = race.racers.filter(({ place }) => place === 1);
  if (race.quick && !winners.length && firsts.length === 1 && firsts[0] === seat)
    return quickWords.youLed;
  if (race.status === "finished" && !winners.length) return raceWords.nobodyFinished;
  if (winners.length === 1 && winners[0] === seat) return raceWords.youWon;
  if (seat?.place && seat.place > 1) return raceWords.youPlaced(commonWords.place(seat.place));
  if (race.status !== "finished") return contestWords.standings;
  return winners.length === 1 ? raceWords.winner(spokenName(winners[0])) : raceWords.tie;
}

/** Why the race stopped for those who were still playing, with time left. @param {LiveRace} live */
function absence({ race, seat }) {
  const away = race.racers.filter(({ status, computer }) => status === "ended" && !computer);
  if (seat && away.includes(seat)) return raceWords.endedWithoutYou;
  return away.length > 0 && raceWords.endedWithout(away.map(spokenName).join(", "));
}

/** @param {LiveRace} live */
function remark(live) {
  const { race, seat } = live;
  if (race.status !== "finished") {
    const playing = race.racers.filter(({ status }) => ["waiting", "playing"].includes(status));
    const people = playing.some(({ computer }) => !computer);
    const wait = people
      ? seat && raceWords.othersPlaying
      : playing.length > 0 && raceWords.playingOut;
    return [!seat && raceWords.begun, wait, race.spectators === "blind" && raceWords.blindNote];
  }
  const lasted = (race.ends_at ?? 0) - (race.starts_at ?? 0);
  const lost =
    !!seat?.game_id && seat.game_id === live.boardWithLostMoves && contestWords.movesLost;
  if (lasted >= race.time_limit_ms) return [raceWords.timeUp, lost];
  const playedOut = race.racers.some(({ time_ms }) => (time_ms ?? 0) > lasted);
  const length = playedOut ? raceWords.playedOut : raceWords.lasted(formatDuration(lasted));
  return [absence(live), length, lost];
}

/** @param {LiveRace} live */
function nextSteps(live) {
  const { race, seat } = live;
  const share = button(contestWords.share, () => showRaceLink(race), { icon: ICONS.share });
  if (race.quick && !seat) return [raceNowButton(race.suits), share];
  if (race.quick) return [mainButton(quickWords.again, () => raceNow(race.suits)), share];
  if (race.status !== "finished") return [share];
  if (race.rematch_id)
    return [
      pageLink(`/r/${race.rematch_id}`, { class: "button primary" }, raceWords.toRematch),
      share,
    ];
  async function rematch() {
    const { id } = await api.post("/races/{race_id}/rematch", { path: { race_id: live.race.id } });
    // The socket may have brought us there already.
    if (currentPath().endsWith(race.id)) navigate(`/r/${id}`);
  }
  return [
    seat && !race.removed_ids.includes(seat.player.id)
      ? mainButton(raceWords.rematch, rematch)
      : mainButton(raceWords.newRace, () => showNewRace("friends")),
    share,
  ];
}

/** @param {import("./page.js").Stage} stage */
export function showStands({ root, live, crowd, signal }) {
  const { header, heading, subtitle, content } = mountShell(root, "race", raceWords.race, "stands");
  header.lastElementChild?.before(crowd.counter(["reactions"], signal));
  fill(subtitle, timeLeft(live, signal), h("span", {}, termsOf(live.race)));

  const title = h("h2", { "aria-live": "polite" });
  const note = h("p", { class: "soft" });
  const rating = h("div");
  const summary = h("div", {}, title, note, rating);
  const actions = h("div", { class: "actions" });
  const proof = h("div");
  let phase = "";
  function update() {
    const finished = live.race.status === "finished";
    setText(heading, finished ? raceWords.results : raceWords.race);
    setText(title, headline(live));
    setText(note, remark(live).filter(Boolean).join(" "));
    content.classList.toggle("decided", finished || !!live.seat);
    if (phase === `${finished} ${live.race.rematch_id}`) return;
    phase = `${finished} ${live.race.rematch_id}`;
    fill(actions, ...nextSteps(live));
    // Eight results would push the rematch off a phone's screen.
    if (finished) summary.after(actions);
    fill(rating, ownRating(live));
    const ranking = [raceWords.ranking, live.race.quick && quickWords.leaversLast];
    fill(proof, h("p", { class: "soft" }, ranking.filter(Boolean).join(" ")), proofOf(live.race));
  }

  fill(
    content,
    h(
      "section",
      { class: "panel sheet scoreboard" },
      summary,
      standingsList(live, signal),
      actions,
      live.seat && renameLink(live),
      live.race.quick &&
        pageLink(
          `/race?suits=${live.race.suits}`,
          { class: "link to-top" },
          icon(ICONS.podium),
          quickWords.top,
        ),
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
  // Somebody who only just missed the start came to race, and on a phone the note is out of sight.
  const { status, starts_at } = live.race;
  const hasJustBegun = status !== "finished" && live.now() - (starts_at ?? 0) < JUST_BEGUN_MS;
  if (hasJustBegun && !live.seat) toast(raceWords.begun);
}
