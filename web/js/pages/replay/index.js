// A game's replay, `/g/{id}/replay`. `#12` opens it at that step.

import { Board } from "../../board/board.js";
import { c } from "../../i18n/crowd.js";
import { errorText } from "../../i18n/errors.js";
import { formatDate, formatDuration, language } from "../../i18n/index.js";
import { p } from "../../i18n/replay.js";
import { t } from "../../i18n/table.js";
import { w } from "../../i18n/together.js";
import { api } from "../../net/api.js";
import { Reel } from "../../state/reel.js";
import { asPlayer } from "../../state/session.js";
import { reducedMotion } from "../../state/settings.js";
import { keyIsTaken } from "../../table/keyboard.js";
import { barButton } from "../../table/screen.js";
import { narrate } from "../../table/spots.js";
import { openDialog, toggle } from "../../ui/dialog.js";
import { announce, fill, h, icon, ICONS, lazy, loadStyles, navigate, toast } from "../../ui/dom.js";
import { handOver } from "../play/opening.js";
import { leaveTable } from "../play/previous.js";
import { GLYPHS } from "../together/icons.js";
import { linkToPass, publicLink } from "../together/links.js";
import { dotted, setText } from "../together/parts.js";
import { nameOf, ownerOf } from "../together/people.js";
import { keepPlace } from "../together/place.js";
import { progressWhileBlind } from "../together/progress.js";
import { Projector } from "./projector.js";

/** @typedef {import("../../net/protocol.js").Snapshot} Snapshot */

loadStyles("replay.css");

/** @param {Snapshot} snapshot @param {ReturnType<Reel["at"]>} frame */
async function playOn({ id, game, you }, { state, version }) {
  const cause = game.race_id ? "race" : game.ranked ? "daily" : "game";
  if (!you.can_reveal) return void toast(p.closed[cause]);
  if (state.status === "won") return void toast(p.wonHere);
  const fork = await asPlayer(() => api.post(`/games/${id}/fork`, { version }));
  leaveTable(you.role === "owner" ? id : undefined);
  handOver(fork);
  navigate("/", { state: { game: fork.id } });
}

/** @param {Snapshot} snapshot @param {number} step */
async function showLink({ id, you }, step) {
  const link = h("div");
  /** @param {boolean} fromHere */
  const draw = (fromHere) =>
    fill(link, linkToPass(publicLink(`/g/${id}/replay`, fromHere ? `${step}` : ""), p.shareNote));
  draw(false);
  const { saveLink } = await lazy(() => import("../files/save.js"));
  openDialog(p.shareTitle, [
    link,
    step > 0 && toggle(p.fromHere, false, draw),
    you.can_reveal && saveLink(id),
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
  const back = barButton(p.back, GLYPHS.previous, () => projector.seek(projector.step - 1), "step");
  const forward = barButton(
    p.forward,
    GLYPHS.next,
    () => projector.seek(projector.step + 1),
    "step",
  );
  const run = barButton(p.play, ICONS.play, () => projector.toggle(), "run");
  const speed = barButton(p.speed, "", () => projector.nextSpeed(), "speed");
  const factor = h("b");
  speed.prepend(factor);
  const fork = barButton(p.playOn, GLYPHS.branch, () => playOn(snapshot, reel.at(projector.step)));
  fork.title = p.playOnTitle;
  const { race_id } = snapshot.game;
  const element = h(
    "div",
    { class: "controls", role: "group", "aria-label": p.controls },
    race_id
      ? barButton(w.nav.race, GLYPHS.flag, () => navigate(`/r/${race_id}`))
      : barButton(p.toGame, ICONS.deal, () => navigate(`/g/${snapshot.id}`)),
    speed,
    back,
    run,
    forward,
    fork,
    barButton(p.share, GLYPHS.share, () => showLink(snapshot, projector.step), "bare"),
  );
  element.lastElementChild?.setAttribute("aria-label", p.share);
  function update() {
    const { step, playing } = projector;
    back.ariaDisabled = `${step === 0}`;
    forward.ariaDisabled = `${step === reel.last}`;
    run.ariaDisabled = `${reel.last === 0}`;
    const label = playing ? p.pause : p.play;
    if (run.textContent !== label)
      fill(run, icon(playing ? GLYPHS.pause : ICONS.play), h("span", {}, label));
    setText(factor, `${projector.speed.toLocaleString(language())}×`);
  }
  return { element, update };
}

/** @param {HTMLElement} root @param {string[]} params @param {AbortSignal} signal */
export async function mount(root, [id], signal) {
  /** @type {[Snapshot, import("../../net/protocol.js").Replay]} */
  const [snapshot, first] = await Promise.all([
    api.get(`/games/${id}`),
    api.get(`/games/${id}/replay`),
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
    "aria-label": p.position,
    oninput: () => projector.seek(Number(slider.value)),
  });
  const felt = h("div", { class: "felt" });
  const { game, state, you } = snapshot;
  const dealtOn = formatDate(game.created_at, { dateStyle: "short" });
  document.title = `${w.replay} · ${t.name}`;
  root.replaceChildren(
    h("h1", { class: "visually-hidden" }, w.replay),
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
          h("small", {}, dotted(w.replay, t.suits(state.suits), dealtOn)),
        ),
      ),
      h(
        "div",
        { class: "meter" },
        h("p", {}, h("span", {}, t.time), " ", time),
        h("p", {}, h("span", {}, t.moves), " ", moves),
      ),
      h("div", { class: "banner" }, you.blind && h("p", { class: "signpost" }, c.blind)),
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
    slider.ariaValueText = p.step(step, reel.last);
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
  if (!reel.last && !first.next_cursor) toast(p.empty);
  if (wanted === null && !reducedMotion()) projector.toggle();

  /** The rest of a long game arrives while its start is being watched. @param {string | null} cursor */
  async function loadFrom(cursor) {
    if (cursor === null) return;
    try {
      const stretch = await api.get(`/games/${id}/replay?cursor=${cursor}`);
      if (signal.aborted) return;
      const awaited = wanted !== null && wanted > reel.last && projector.step === reel.last;
      reel.add(stretch);
      if (awaited) projector.seek(wanted);
      else update();
      loadFrom(stretch.next_cursor);
    } catch (error) {
      if (!signal.aborted) toast(errorText(error), { label: t.retry, run: () => loadFrom(cursor) });
    }
  }
  loadFrom(first.next_cursor);
}
