// Every racer's board at once. A tap enlarges one, and another tap puts it back.

import { progressOf } from "../../contests/progress.js";
import { contestWords } from "../../contests/words.js";
import { api, failedWith } from "../../api/http.js";
import { Board } from "../../board/board.js";
import { LiveGame } from "../../game/live-game.js";
import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { reducedMotion } from "../../player/settings.js";
import { progressWhileBlind } from "../../ui/blind-progress.js";
import { chanceBar } from "../../ui/chance-bar.js";
import { fill, h } from "../../ui/dom.js";
import { nameOf, spokenName } from "../../ui/people.js";
import { appearance, badgeOf, isAway } from "./standings.js";
import { raceWords } from "./words.js";

/** @typedef {import("./live-race.js").LiveRace} LiveRace */

const RETRY_MS = 3000;

/** @param {HTMLElement} host @param {string | null} id @param {AbortSignal} signal */
async function followBoard(host, id, signal) {
  /** @type {import("../../api/protocol.js").Snapshot} */
  let snapshot;
  const sayDeleted = () => {
    host.classList.remove("shows-progress");
    fill(host, h("p", {}, raceWords.noBoard));
  };
  try {
    snapshot = await api.get("/games/{game_id}", { path: { game_id: id ?? "" } });
  } catch (error) {
    if (failedWith(error, "not_found")) sayDeleted();
    else setTimeout(() => signal.aborted || followBoard(host, id, signal), RETRY_MS);
    return;
  }
  if (signal.aborted) return;
  const board = new Board(host);
  signal.addEventListener("abort", () => board.destroy());
  const showProgress = progressWhileBlind(host);
  /** @param {import("../../api/protocol.js").State} state @param {boolean} blind */
  const show = (state, blind) => (board.show(state), showProgress(state, blind));
  show(snapshot.state, snapshot.you.blind);
  // Once the race is over, nothing about a board can change.
  if (snapshot.you.can_reveal) return;
  const game = new LiveGame(snapshot, signal);
  host.after(chanceBar(game));
  game.on("change", (state) => show(state, game.you.blind));
  game.on("connection", (state) => state === "gone" && sayDeleted());
}

/** @param {LiveRace} live @param {number} seat @param {() => void} onclick @param {AbortSignal} signal */
function tile(live, seat, onclick, signal) {
  const caption = h("div", { class: "tile-caption" });
  const felt = h("div", { class: "tile-felt" });
  const outcome = h("p", { class: "tile-outcome" });
  const zoom = h("button", {
    type: "button",
    class: "tile-zoom",
    "aria-pressed": "false",
    onclick,
  });
  let shown = "";
  function update() {
    const racer = live.race.racers[seat];
    const looks = JSON.stringify(appearance(live, racer));
    if (looks === shown) return;
    shown = looks;
    zoom.ariaLabel = raceWords.enlarge(spokenName(racer));
    fill(caption, badgeOf(racer), nameOf(racer), progressOf(racer));
    const out =
      racer.status === "resigned" ? contestWords.resigned : isAway(live, racer) && commonWords.away;
    outcome.classList.toggle("won", racer.time_ms !== null);
    fill(outcome, racer.time_ms === null ? out : formatDuration(racer.time_ms));
  }
  live.on("change", update, signal);
  update();
  followBoard(felt, live.race.racers[seat].game_id, signal);
  return h(
    "li",
    { class: "tile", "data-computer": live.race.racers[seat].computer },
    caption,
    felt,
    outcome,
    zoom,
  );
}

/** @param {LiveRace} live @param {AbortSignal} signal */
export function allBoards(live, signal) {
  const list = h("ul", {
    class: "boards",
    "aria-label": raceWords.boards,
    "data-racers": live.race.racers.length,
  });
  /** @type {number | null} */
  let enlarged = null;
  /** @param {number | null} seat */
  function enlarge(seat) {
    enlarged = seat;
    list.classList.toggle("focused", seat !== null);
    [...list.children].forEach((each, index) => {
      each.classList.toggle("enlarged", index === seat);
      each.lastElementChild?.setAttribute("aria-pressed", `${index === seat}`);
    });
    if (seat === null) return;
    const behavior = reducedMotion() ? "auto" : "smooth";
    list.children[seat].scrollIntoView({ block: "nearest", behavior });
  }
  list.style.setProperty("--others", `${live.race.racers.length - 1}`);
  list.append(
    ...live.race.racers.map((_, seat) =>
      tile(live, seat, () => enlarge(seat === enlarged ? null : seat), signal),
    ),
  );
  list.addEventListener("keydown", ({ key }) => key === "Escape" && enlarge(null));
  return list;
}
