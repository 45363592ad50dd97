// A game's replay, `/g/{id}/replay`, and the same with the coach, `/g/{id}/review`.
// `#12` opens either at that step.

import { api } from "../../api/http.js";
import { currentPath, site } from "../../api/site.js";
import { Board } from "../../board/board.js";
import { Reel } from "../../game/reel.js";
import { commonWords } from "../../i18n/common.js";
import { crowdWords } from "../../i18n/crowd.js";
import { errorText } from "../../i18n/errors.js";
import { formatDate, formatDuration } from "../../i18n/language.js";
import { tableWords } from "../../i18n/table.js";
import { reducedMotion } from "../../player/settings.js";
import { barButton } from "../../table/screen.js";
import { narrate } from "../../table/spots.js";
import { progressWhileBlind } from "../../ui/blind-progress.js";
import { announce, h, navigate, reopenPage, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { lazy, loadStyles } from "../../ui/loading.js";
import { dotted, setText } from "../../ui/parts.js";
import { nameOf, ownerOf } from "../../ui/people.js";
import { keepPlace } from "../../ui/reading-place.js";
import { wakeLock } from "../../ui/wake-lock.js";
import { bindKeys, controlsFor } from "./controls.js";
import { Projector } from "./projector.js";
import { replayWords } from "./words.js";

loadStyles("style.css", import.meta.url);

const RIGHTS_CHECK_MS = 5000;

/**
 * Turns the coach on or off, at the same table.
 * @param {string} id
 * @param {boolean} isCoached
 * @param {() => ReturnType<Reel["at"]>} frame
 */
function coachSwitch(id, isCoached, frame) {
  function toggle() {
    const { state, ordinal } = frame();
    const [page, step] = isCoached ? ["replay", ordinal] : ["review", state.moves];
    const place = step || isCoached ? `#${step}` : "";
    navigate(`/g/${id}/${page}${place}`, { replace: true, state: { switched: true } });
  }
  const element = barButton(replayWords.review, ICONS.chart, toggle, "coach-switch");
  element.ariaPressed = `${isCoached}`;
  return element;
}

/**
 * A contest's cards open when it ends. This asks rather than listens, since a socket would count
 * as a watcher.
 * @param {import("../../api/protocol.js").Snapshot} snapshot
 * @param {AbortSignal} signal
 */
function reopenWhenCardsOpen({ id, game, you }, signal) {
  if (you.can_reveal || !(you.blind || game.race_id || game.tournament_id)) return;
  async function check() {
    if (document.hidden) return;
    const now = await api.get("/games/{game_id}", { path: { game_id: id } }).catch(() => null);
    const hasChanged = now && (now.you.can_reveal || now.you.blind !== you.blind);
    if (hasChanged && !signal.aborted) reopenPage(history.state);
  }
  const timer = setInterval(check, RIGHTS_CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {HTMLElement} root @param {string[]} params @param {AbortSignal} signal */
export async function mount(root, [id], signal) {
  const isCoached = currentPath().endsWith("/review");
  const reel = new Reel(id, isCoached);
  /** An undo near the end can change the coach's whole line, so that waits for all of it. */
  async function loadStart() {
    while (await reel.loadMore()) if (!isCoached || signal.aborted) return true;
    return false;
  }
  const [snapshot, hasMore, coach] = await Promise.all([
    api.get("/games/{game_id}", { path: { game_id: id } }),
    loadStart(),
    isCoached && lazy(() => import("./coach.js")),
  ]);
  if (signal.aborted) return;
  const projector = new Projector(reel, update, signal);
  const controls = controlsFor(snapshot, reel, projector);

  const [time, moves, count] = [h("b"), h("b"), h("span", { "aria-hidden": "true" })];
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": replayWords.position,
    oninput: () => projector.seek(Number(slider.value)),
  });
  const felt = h("div", { class: "felt" });
  const track = h("div", { class: "track" }, slider, count);
  const panel = h("section", { class: "coach", "aria-label": replayWords.review });
  const { game, state, you } = snapshot;
  const toggle = coachSwitch(id, isCoached, () => reel.at(projector.step));
  const dealtOn = formatDate(game.created_at, { dateStyle: "short" });
  const title = isCoached ? replayWords.review : commonWords.replay;
  document.title = `${title} · ${tableWords.name}`;
  root.replaceChildren(
    h("h1", { class: "visually-hidden" }, title),
    h(
      "div",
      { class: isCoached ? "screen replay coached" : "screen replay" },
      h(
        "div",
        { class: "about" },
        h(
          "div",
          { class: "game-summary" },
          h("b", {}, nameOf(ownerOf(game))),
          h("small", {}, dotted(title, tableWords.suits(state.suits), dealtOn)),
        ),
      ),
      h(
        "div",
        { class: "meter" },
        h("p", {}, h("span", {}, tableWords.time), " ", time),
        h("p", {}, h("span", {}, tableWords.moves), " ", moves),
      ),
      h(
        "div",
        { class: "banner" },
        you.blind && h("p", { class: "signpost" }, crowdWords.blind),
        game.kind === "guess" && h("p", { class: "signpost" }, replayWords.guess),
      ),
      felt,
      h("div", { class: "tray" }),
      isCoached && panel,
      h(
        "div",
        { class: "scrubber" },
        track,
        (isCoached || !(you.blind || site.solver_off)) && toggle,
      ),
      controls.element,
    ),
  );
  if (history.state?.switched) toggle.focus();
  const board = new Board(felt);
  const showProgress = progressWhileBlind(felt);
  signal.addEventListener("abort", () => board.destroy());
  bindKeys(projector, signal);
  reopenWhenCardsOpen(snapshot, signal);

  const keepAwake = wakeLock(signal);
  let shown = { step: -1, state: reel.at(0).state, version: -1 };
  let showCoach = () => {};
  function update() {
    const { step, playing } = projector;
    keepAwake(playing);
    slider.max = `${reel.last}`;
    slider.value = `${step}`;
    slider.ariaValueText = replayWords.step(step, reel.last);
    slider.style.setProperty("--part", `${step / (reel.last || 1)}`);
    setText(count, `${step} / ${reel.last}`);
    controls.update();
    const frame = reel.at(step);
    if (frame.version !== shown.version) {
      if (!playing && step === shown.step + 1 && frame.command)
        announce(narrate(frame.command, shown.state, frame.state));
      board.hurry();
      showProgress(frame.state, you.blind);
      if (!you.blind) board.show(frame.state, shown.step < 0 ? "none" : "glide");
      time.textContent = formatDuration(frame.state.clock.elapsed_ms);
      moves.textContent = `${frame.state.moves}`;
      shown = { step, ...frame };
    }
    showCoach();
  }

  const linked = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
  const wanted = keepPlace(() => projector.step, signal) ?? linked;
  projector.seek(wanted ?? 0);
  if (coach) {
    const isPlaced = wanted !== null;
    const stage = { snapshot, reel, projector, board, panel, track, isPlaced, signal };
    coach.openCoach(stage, (show) => (showCoach = show));
    return;
  }
  if (!reel.last && !hasMore) toast(replayWords.empty);
  if (wanted === null && !reducedMotion()) projector.toggle();

  /** The rest of a long game arrives while its start is being watched. */
  async function loadRest() {
    try {
      const last = reel.last;
      const isUnfinished = await reel.loadMore();
      if (signal.aborted) return;
      if (wanted !== null && wanted > last && projector.step === last) projector.seek(wanted);
      else update();
      if (isUnfinished) loadRest();
    } catch (error) {
      if (!signal.aborted) toast(errorText(error), { label: tableWords.retry, run: loadRest });
    }
  }
  if (hasMore) loadRest();
}
