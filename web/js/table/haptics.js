// What a move feels like, on a phone that can vibrate.

import { settings } from "../player/settings.js";

/** Milliseconds on, off, on and so on. */
const PATTERNS = {
  move: [12],
  deal: [12, 70, 12, 70, 12],
  refused: [45],
  set: [20, 60, 40],
  win: [30, 60, 30, 60, 140],
};

/** Browsers refuse, with a complaint, until the page has been touched. @param {number[]} pattern */
export function vibrate(pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/** @param {import("../game/source.js").GameSource} game @param {AbortSignal} signal */
export function playHaptics(game, signal) {
  /** @param {keyof typeof PATTERNS} name */
  const feel = (name) => settings.haptics && game.isPlayer && vibrate(PATTERNS[name]);
  game.on("sent", ({ type }) => feel(type === "deal" ? "deal" : "move"), signal);
  game.on("refused", () => feel("refused"), signal);
  game.on(
    "applied",
    ({ before }) => {
      const { status, home } = game.confirmed;
      if (home.length > before.home.length) feel(status === "won" ? "win" : "set");
    },
    signal,
  );
}
