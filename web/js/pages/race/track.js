// A racer's own table, with the rivals' progress above it.

import { celebrate } from "../../board/celebration.js";
import { formatDuration } from "../../i18n/index.js";
import { m } from "../../i18n/menus.js";
import { r } from "../../i18n/race.js";
import { t } from "../../i18n/table.js";
import { w } from "../../i18n/together.js";
import { api } from "../../net/api.js";
import { LiveGame } from "../../state/live-game.js";
import { reducedMotion } from "../../state/settings.js";
import { barButton, mountScreen } from "../../table/screen.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, lazy, toast } from "../../ui/dom.js";
import { showSettings } from "../../ui/settings-dialog.js";
import { GLYPHS } from "../together/icons.js";
import { confirmFirst, dotted, liveRows, within } from "../together/parts.js";
import { nameOf } from "../together/people.js";
import { termsOf } from "./options.js";
import { proofOf } from "./proof.js";
import { appearance, badgeOf, isAway, progressOf, standingsList } from "./standings.js";
import { showRaceLink } from "./stands.js";
import { countdown, timeLeft } from "./status.js";

/**
 * @typedef {import("./index.js").Stage} Stage
 * @typedef {import("../../net/protocol.js").Racer} Racer
 */

/** The last set flies home, and the cards dance for a moment before the results take over. */
const LAST_SET_MS = 950;
const DANCE_MS = 2800;

/** Each racer keeps a lane, so that nothing jumps about in the corner of the eye. @param {Stage} stage */
function lanes({ live, signal }) {
  const list = h("ol", { class: "lanes", "aria-label": r.standings });
  /** @param {Racer} racer */
  function lane(racer) {
    const mine = racer === live.seat;
    const resigned = racer.status === "resigned" && r.resigned;
    const note = racer.time_ms === null ? resigned : formatDuration(racer.time_ms);
    return h(
      "li",
      {
        class: mine ? "mine" : (resigned || isAway(live, racer)) && "away",
        "data-computer": racer.computer,
      },
      badgeOf(racer),
      mine ? h("span", { class: "person" }, w.yourself) : nameOf(racer),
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
  confirmFirst(r.resignTitle, r.resignNote, r.resign, async () =>
    live.adopt(await api.post(`${live.path}/resign`)),
  );
}

/** @param {Stage} stage */
function showRaceMenu(stage) {
  const { live, crowd, signal } = stage;
  const open = within(signal);
  const showRules = async () => (await lazy(() => import("../play/help.js"))).showHelp();
  const dialog = openDialog(r.race, [
    h("p", { class: "soft" }, termsOf(live.race)),
    standingsList(live, open.signal),
    crowd.reactionButtons(() => dialog.close()),
    h(
      "div",
      { class: "actions" },
      button(r.share, () => showRaceLink(live.race)),
      button(m.settings, showSettings),
      button(m.rulesTitle, showRules),
      button(r.resign, () => confirmResigning(stage), { class: "button danger" }),
    ),
    crowd.muteSwitches(["reactions"]),
    proofOf(live.race),
  ]);
  dialog.addEventListener("close", () => open.abort());
}

/** @param {Stage} stage */
export async function showTrack(stage) {
  const { root, live, crowd, signal, linger } = stage;
  const snapshot = await api.get(`/games/${live.seat?.game_id}`);
  if (signal.aborted) return;
  const game = new LiveGame(snapshot, signal);
  const { table, about, gauges, banner, tray, controls } = mountScreen(root, game, signal);
  document.title = `${r.race} · ${t.name}`;
  root.prepend(h("h1", { class: "visually-hidden" }, r.race));
  scrollTo(0, 0);

  about.append(
    h(
      "div",
      { class: "game-summary" },
      h("b", {}, timeLeft(live, signal)),
      h("small", {}, dotted(r.race, t.suits(live.race.suits))),
    ),
  );
  gauges.prepend(crowd.counter(["reactions"], signal));
  banner.append(lanes(stage));
  banner.addEventListener("click", () => showRaceMenu(stage));
  controls.prepend(barButton(r.race, GLYPHS.podium, () => showRaceMenu(stage)));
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
    if (status === "stuck") toast(m.stuck, { label: t.undo, run: () => table.undo() });
    if (status !== "won" || reducedMotion()) return;
    linger(
      pause(LAST_SET_MS)
        .then(() => signal.aborted || celebrate(table.board, signal))
        .then(() => pause(DANCE_MS)),
    );
  });
}
