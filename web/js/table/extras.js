// What a keen player uses at a table, and the first move does not need.

import { repeatWhileHeld } from "./hold.js";
import { LongMoves } from "./long-moves.js";
import { offerTimeline } from "./timeline.js";

/** @param {import("./screen.js").Screen} screen */
export function attachExtras(screen) {
  const { game, table, controls, signal } = screen;
  table.longMoves = new LongMoves(table);
  for (const name of /** @type {const} */ (["undo", "redo"])) {
    const button = /** @type {HTMLElement} */ (controls.querySelector(`.${name}`));
    // A game on the server is not run ahead of, so that letting go stops it at once.
    repeatWhileHeld(button, () => game.backlog < 2 && table[name](), signal);
  }
  offerTimeline(screen);
}
