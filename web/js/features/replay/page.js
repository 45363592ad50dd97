// A game's replay, `/g/{id}/replay`. `#12` opens it at that step.

import { api } from "../../api/http.js";
import { features } from "../../app/features.js";
import { handOver } from "../../app/play/opening.js";
import { leaveTable } from "../../app/play/switching.js";
import { Board } from "../../board/board.js";
import { commonWords } from "../../i18n/common.js";
import { crowdWords } from "../../i18n/crowd.js";
import { errorText } from "../../i18n/errors.js";
import { formatDate, formatDuration, language } from "../../i18n/language.js";
import { tableWords } from "../../i18n/table.js";
import { asPlayer } from "../../player/session.js";
import { reducedMotion } from "../../player/settings.js";
import { keyIsTaken } from "../../table/keyboard.js";
import { barButton } from "../../table/screen.js";
import { narrate } from "../../table/spots.js";
import { progressWhileBlind } from "../../ui/blind-progress.js";
import { openDialog, toggle } from "../../ui/dialog.js";
import { announce, fill, h, icon, navigate, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { linkToPass, publicLink } from "../../ui/links.js";
import { loadStyles } from "../../ui/loading.js";
import { dotted, setText } from "../../ui/parts.js";
import { nameOf, ownerOf } from "../../ui/people.js";
import { keepPlace } from "../../ui/reading-place.js";
import { Projector } from "./projector.js";
import { Reel } from "./reel.js";
import { replayWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Snapshot} Snapshot */

loadStyles("style.css", import.meta.url);

/** @param {Snapshot} snapshot @param {ReturnType<Reel["at"]>} frame */
async function playOn({ id, game, you }, { state, version }) {
  const cause = game.race_id ? "race" : game.ranked ? "daily" : "game";
  if (!you.can_reveal) return void toast(replayWords.closed[cause]);
  if (state.status === "won") return void toast(replayWords.wonHere);
  const fork = await asPlayer(() =>
    api.post("/games/{game_id}/fork", { path: { game_id: id }, body: { version } }),
  );
  leaveTable(you.role === "owner" ? id : undefined);
  handOver(fork);
  navigate("/", { state: { game: fork.id } });
}

/** @param {Snapshot} snapshot @param {number} step */
async function showLink(snapshot, step) {
  const { id } = snapshot;
  const link = h("div");
  /** @param {boolean} fromHere */
  const draw = (fromHere) =>
    fill(
      link,
      linkToPass(publicLink(`/g/${id}/replay`, fromHere ? `${step}` : ""), replayWords.shareNote),
    );
  draw(false);
  const added = await Promise.all(features().map((feature) => feature.replaySharing?.(snapshot)));
  openDialog(replayWords.shareTitle, [
    link,
    step > 0 && toggle(replayWords.fromHere, false, draw),
    ...added,
  ]);
}

/** @param {Projector} projector @param {AbortSignal} signal */
function bindKeys(projector, signal) {
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => projector.toggle(),
    ArrowLeft: () => projector.seek(projector.step - 1),
    ArrowRight: () => projector.seek(projector.step + 1),
    Home: () => projector.seek(0),
    End: () => projector.seek(Infinity),
  };
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const slider = target instanceof HTMLInputElement && target.type === "range";
    const taken =
      key === " "
        ? target instanceof HTMLButtonElement || (keyIsTaken(event) && !slider)
        : keyIsTaken(event);
    if (taken || altKey || ctrlKey || metaKey || !Object.hasOwn(actions, key)) return;
    event.preventDefault();
    actions[key]();
  }
  addEventListener("keydown", onKey, { signal });
}

/** @param {Snapshot} snapshot @param {Reel} reel @param {Projector} projector */
function controlsFor(snapshot, reel, projector) {
  const back = barButton(
    replayWords.back,
    ICONS.previous,
    () => projector.seek(projector.step - 1),
    "step",
  );
  const forward = barButton(
    replayWords.forward,
    ICONS.next,
    () => projector.seek(projector.step + 1),
    "step",
  );
  const run = barButton(replayWords.play, ICONS.play, () => projector.toggle(), "run");
  const speed = barButton(replayWords.speed, "", () => projector.nextSpeed(), "speed");
  const factor = h("b");
  speed.prepend(factor);
  const fork = barButton(replayWords.playOn, ICONS.branch, () =>
    playOn(snapshot, reel.at(projector.step)),
  );
  fork.title = replayWords.playOnTitle;
  const { race_id } = snapshot.game;
  const element = h(
    "div",
    { class: "controls", role: "group", "aria-label": replayWords.controls },
    race_id
      ? barButton(replayWords.toRace, ICONS.flag, () => navigate(`/r/${race_id}`))
      : barButton(replayWords.toGame, ICONS.deal, () => navigate(`/g/${snapshot.id}`)),
    speed,
    back,
    run,
    forward,
    fork,
    barButton(replayWords.share, ICONS.share, () => showLink(snapshot, projector.step), "bare"),
  );
  element.lastElementChild?.setAttribute("aria-label", replayWords.share);
  function update() {
    const { step, playing } = projector;
    back.ariaDisabled = `${step === 0}`;
    forward.ariaDisabled = `${step === reel.last}`;
    run.ariaDisabled = `${reel.last === 0}`;
    const label = playing ? replayWords.pause : replayWords.play;
    if (run.textContent !== label)
      fill(run, icon(playing ? ICONS.pause : ICONS.play), h("span", {}, label));
    setText(factor, `${projector.speed.toLocaleString(language())}×`);
  }
  return { element, update };
}

/** @param {HTMLElement} root @param {string[]} params @param {AbortSignal} signal */
export async function mount(root, [id], signal) {
  const [snapshot, first] = await Promise.all([
    api.get("/games/{game_id}", { path: { game_id: id } }),
    api.get("/games/{game_id}/replay", { path: { game_id: id } }),
  ]);
  if (signal.aborted) return;
  const reel = new Reel();
  reel.add(first);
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
  const { game, state, you } = snapshot;
  const dealtOn = formatDate(game.created_at, { dateStyle: "short" });
  document.title = `${commonWords.replay} · ${tableWords.name}`;
  root.replaceChildren(
    h("h1", { class: "visually-hidden" }, commonWords.replay),
    h(
      "div",
      { class: "screen replay" },
      h(
        "div",
        { class: "about" },
        h(
          "div",
          { class: "game-summary" },
          h("b", {}, nameOf(ownerOf(game))),
          h("small", {}, dotted(commonWords.replay, tableWords.suits(state.suits), dealtOn)),
        ),
      ),
      h(
        "div",
        { class: "meter" },
        h("p", {}, h("span", {}, tableWords.time), " ", time),
        h("p", {}, h("span", {}, tableWords.moves), " ", moves),
      ),
      h("div", { class: "banner" }, you.blind && h("p", { class: "signpost" }, crowdWords.blind)),
      felt,
      h("div", { class: "tray" }),
      h("div", { class: "scrubber" }, slider, count),
      controls.element,
    ),
  );
  const board = new Board(felt);
  const showProgress = progressWhileBlind(felt);
  signal.addEventListener("abort", () => board.destroy());
  bindKeys(projector, signal);

  let shown = -1;
  function update() {
    const { step, playing } = projector;
    slider.max = `${reel.last}`;
    slider.value = `${step}`;
    slider.ariaValueText = replayWords.step(step, reel.last);
    slider.style.setProperty("--part", `${step / (reel.last || 1)}`);
    setText(count, `${step} / ${reel.last}`);
    controls.update();
    if (step === shown) return;
    const frame = reel.at(step);
    if (!playing && step === shown + 1 && frame.command)
      announce(narrate(frame.command, reel.at(shown).state, frame.state));
    board.hurry();
    showProgress(frame.state, you.blind);
    if (!you.blind) board.show(frame.state, shown < 0 ? "none" : "glide");
    time.textContent = formatDuration(frame.state.clock.elapsed_ms);
    moves.textContent = `${frame.state.moves}`;
    shown = step;
  }

  const linked = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
  const wanted = keepPlace(() => projector.step, signal) ?? linked;
  projector.seek(wanted ?? 0);
  if (!reel.last && !first.next_cursor) toast(replayWords.empty);
  if (wanted === null && !reducedMotion()) projector.toggle();

  /** The rest of a long game arrives while its start is being watched. @param {string | null} cursor */
  async function loadFrom(cursor) {
    if (cursor === null) return;
    try {
      const stretch = await api.get("/games/{game_id}/replay", {
        path: { game_id: id },
        query: { cursor },
      });
      if (signal.aborted) return;
      const awaited = wanted !== null && wanted > reel.last && projector.step === reel.last;
      reel.add(stretch);
      if (awaited) projector.seek(wanted);
      else update();
      loadFrom(stretch.next_cursor);
    } catch (error) {
      if (!signal.aborted)
        toast(errorText(error), { label: tableWords.retry, run: () => loadFrom(cursor) });
    }
  }
  loadFrom(first.next_cursor);
}
