// Calls a player who has looked away to a game that starts at a set moment.

import { settings } from "../player/settings.js";
import { vibrate } from "./haptics.js";
import { chime, makeSound } from "./sound.js";

/** @param {number[]} semitones @param {number[]} pattern */
function cue(semitones, pattern) {
  if (!settings.startCue) return;
  makeSound((context) => chime(context, semitones, { wait: 0, peak: 0.2 }));
  vibrate(pattern);
}

/**
 * Chimes and vibrates as the countdown begins and again as moves are taken, and marks a hidden
 * tab's title. A game that is under way already gets no cue. Call it once the title is set.
 * @param {import("../game/source.js").GameSource} game
 * @param {string} go what a hidden tab's title begins with from the start
 * @param {AbortSignal} signal
 */
export function cueStart(game, go, signal) {
  if (game.confirmed.status !== "waiting") return;
  const { title } = document;
  let started = false;
  cue([0, 0], [60, 60, 60]);
  // The game says when, since a hidden tab's timers may be a minute late.
  function check() {
    if (started || !game.canAct) return;
    started = true;
    cue([7, 12], [250]);
    if (!document.hidden) return;
    document.title = `${go} ${title}`;
    const restore = () => (document.title = title);
    document.addEventListener("visibilitychange", restore, { once: true, signal });
  }
  game.on("change", check, signal);
}
