// A racer's own table, with the rivals' progress above it.

import { api } from "../../api/http.js";
import { celebrate } from "../../board/celebration.js";
import { LiveGame } from "../../game/live-game.js";
import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { reducedMotion } from "../../player/settings.js";
import { barButton, mountScreen } from "../../table/screen.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { lazy } from "../../ui/loading.js";
import { confirmFirst, dotted, liveRows, within } from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { showSettings } from "../../ui/settings-dialog.js";
import { termsOf } from "./options.js";
import { proofOf } from "./proof.js";
import { appearance, badgeOf, isAway, progressOf, standingsList } from "./standings.js";
import { showRaceLink } from "./stands.js";
import { countdown, timeLeft } from "./status.js";
import { raceWords } from "./words.js";

/**
 * @typedef {import("./page.js").Stage} Stage
 * @typedef {import("../../api/protocol.js").Racer} Racer
 */

/** The last set flies home, and the cards dance for a moment before the results take over. */
const LAST_SET_MS = 950;
const DANCE_MS = 2800;

/** Each racer keeps a lane, so that nothing jumps about in the corner of the eye. @param {Stage} stage */
function lanes({ live, signal }) {
  const list = h("ol", { class: "lanes", "aria-label": raceWords.standings });
  /** @param {Racer} racer */
  function lane(racer) {
    const mine = racer === live.seat;
    const resigned = racer.status === "resigned" && raceWords.resigned;
    const note = racer.time_ms === null ? resigned : formatDuration(racer.time_ms);
    return h(
      "li",
      {
        class: mine ? "mine" : (resigned || isAway(live, racer)) && "away",
        "data-computer": racer.computer,
      },
      badgeOf(racer),
      mine ? h("span", { class: "person" }, commonWords.yourself) : nameOf(racer),
      note ? h("small", {}, note) : progressOf(racer),
    );
  }
  const show = liveRows(list, (racer) => appearance(live, racer), lane);
  list.dataset.racers = `${live.race.racers.length}`;
  live.on("change", () => show(live.race.racers), signal);
  show(live.race.racers);
  return list;
}

/** @param {Stage} stage */
function confirmResigning({ live }) {
  confirmFirst(raceWords.resignTitle, raceWords.resignNote, raceWords.resign, async () =>
    live.adopt(await api.post("/races/{race_id}/resign", { path: { race_id: live.race.id } })),
  );
}

/** @param {Stage} stage */
function showRaceMenu(stage) {
  const { live, crowd, signal } = stage;
  const open = within(signal);
  const showRules = async () => (await lazy(() => import("../../app/play/help.js"))).showHelp();
  const dialog = openDialog(raceWords.race, [
    h("p", { class: "soft" }, termsOf(live.race)),
    standingsList(live, open.signal),
    crowd.reactionButtons(() => dialog.close()),
    h(
      "div",
      { class: "actions" },
      button(raceWords.share, () => showRaceLink(live.race)),
      button(menuWords.settings, showSettings),
      button(menuWords.rulesTitle, showRules),
      button(raceWords.resign, () => confirmResigning(stage), { class: "button danger" }),
    ),
    crowd.muteSwitches(["reactions"]),
    proofOf(live.race),
  ]);
  dialog.addEventListener("close", () => open.abort());
}

/** @param {Stage} stage */
export async function showTrack(stage) {
  const { root, live, crowd, signal, linger } = stage;
  const snapshot = await api.get("/games/{game_id}", {
    path: { game_id: live.seat?.game_id ?? "" },
  });
  if (signal.aborted) return;
  const game = new LiveGame(snapshot, signal);
  const { table, about, gauges, banner, tray, controls } = mountScreen(root, game, signal);
  document.title = `${raceWords.race} · ${tableWords.name}`;
  root.prepend(h("h1", { class: "visually-hidden" }, raceWords.race));
  scrollTo(0, 0);

  about.append(
    h(
      "div",
      { class: "game-summary" },
      h("b", {}, timeLeft(live, signal)),
      h("small", {}, dotted(raceWords.race, tableWords.suits(live.race.suits))),
    ),
  );
  gauges.prepend(crowd.counter(["reactions"], signal));
  banner.append(lanes(stage));
  banner.addEventListener("click", () => showRaceMenu(stage));
  controls.prepend(barButton(raceWords.race, ICONS.podium, () => showRaceMenu(stage)));
  tray.append(
    crowd.bubbles,
    countdown(live, () => game.confirmed.status !== "waiting", signal) ?? "",
  );
  // Somebody may be watching this one board rather than the whole race.
  game.on("message", (message) => crowd.hear(message));

  /** @param {number} milliseconds */
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  let { status } = game.confirmed;
  game.on("change", () => {
    if (game.confirmed.status === status) return;
    ({ status } = game.confirmed);
    if (status === "stuck")
      toast(menuWords.stuck, { label: tableWords.undo, run: () => table.undo() });
    if (status !== "won" || reducedMotion()) return;
    linger(
      pause(LAST_SET_MS)
        .then(() => signal.aborted || celebrate(table.board, signal))
        .then(() => pause(DANCE_MS)),
    );
  });
}
