// A replay's buttons and keys.

import { api } from "../../api/http.js";
import { currentPath } from "../../api/site.js";
import { features } from "../../app/features.js";
import { openGame } from "../../app/play/switching.js";
import { language } from "../../i18n/language.js";
import { asPlayer } from "../../player/session.js";
import { keyIsTaken } from "../../table/keyboard.js";
import { barButton } from "../../table/screen.js";
import { openDialog, toggle } from "../../ui/dialog.js";
import { fill, h, icon, navigate, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { linkToPass, publicLink } from "../../ui/links.js";
import { setText } from "../../ui/parts.js";
import { replayWords } from "./words.js";

/**
 * @typedef {import("../../api/protocol.js").Snapshot} Snapshot
 * @typedef {import("./projector.js").Projector} Projector
 * @typedef {import("../../game/reel.js").Reel} Reel
 */

/** @param {Snapshot["game"]} game */
export const contestOf = (game) =>
  game.race_id ? "race" : game.tournament_id ? "tournament" : game.ranked ? "daily" : "game";

/** @param {Snapshot} snapshot @param {ReturnType<Reel["at"]>} frame */
export async function playOn({ id, game, you }, { state, version }) {
  if (!you.can_reveal) return void toast(replayWords.closed[contestOf(game)]);
  if (state.status === "won") return void toast(replayWords.wonHere);
  const fork = await asPlayer(() =>
    api.post("/games/{game_id}/fork", { path: { game_id: id }, body: { version } }),
  );
  openGame(fork);
}

/** @param {Snapshot} snapshot @param {number} step */
async function showLink(snapshot, step) {
  const link = h("div");
  /** @param {boolean} fromHere */
  const draw = (fromHere) =>
    fill(
      link,
      linkToPass(publicLink(currentPath(), fromHere ? `${step}` : ""), replayWords.shareNote),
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
export function bindKeys(projector, signal) {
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
export function controlsFor(snapshot, reel, projector) {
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
  const { race_id, tournament_id } = snapshot.game;
  const element = h(
    "div",
    { class: "controls", role: "group", "aria-label": replayWords.controls },
    race_id
      ? barButton(replayWords.toRace, ICONS.flag, () => navigate(`/r/${race_id}`))
      : tournament_id
        ? barButton(replayWords.toTournament, ICONS.podium, () => navigate(`/t/${tournament_id}`))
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
