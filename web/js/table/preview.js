// Plays a line on a board for show, and then puts the cards back. No card turns over.

import { lineWords } from "../i18n/lines.js";
import { describePoint } from "../i18n/points.js";
import { pointOf } from "../rules/points.js";
import { playFaceUp } from "../rules/puzzles.js";
import { announce } from "../ui/dom.js";
import { markCommand } from "./marks.js";
import { describeMove } from "./spots.js";

/**
 * @typedef {import("../api/protocol.js").State} State
 * @typedef {import("../api/protocol.js").Command} Command
 */

/** A move is pointed at for long enough to read its point, which may be a long sentence. */
const POINTING_MS = 1300;
const LETTER_MS = 40;
const LONG_LINE = 8;
const MOVING_MS = 400;
const LINGERING_MS = 1200;

/**
 * @param {import("../board/board.js").Board} board
 * @param {() => State} real what the board shows, and returns to
 * @param {Command[]} line
 * @param {(point: string) => void} say is given the point of each step, as it is shown
 * @returns {AbortController} aborts at the end. Abort it to put the cards back at once.
 */
export function previewLine(board, real, line, say) {
  const showing = new AbortController();
  const start = real();
  let timer = 0;
  /** @param {number} milliseconds */
  const pause = (milliseconds) => new Promise((done) => (timer = setTimeout(done, milliseconds)));
  showing.signal.addEventListener("abort", () => {
    clearTimeout(timer);
    board.show(real());
    board.hurry();
    markCommand(board, real().moves === start.moves ? line[0] : null);
  });

  async function play() {
    let shown = start;
    for (const [at, command] of line.entries()) {
      markCommand(board, command);
      if (command.type === "move") announce(describeMove(command, shown));
      const point = pointOf(shown, line.slice(at));
      const words = point ? describePoint(point) : lineWords.aDeal;
      say(words);
      const reading = Math.max(POINTING_MS, words.length * LETTER_MS);
      await pause(line.length > LONG_LINE ? reading / 2 : reading);
      if (command.type !== "move") break;
      markCommand(board, null);
      board.show((shown = playFaceUp(shown, command)));
      await pause(MOVING_MS);
    }
    await pause(LINGERING_MS);
    showing.abort();
  }
  play();
  return showing;
}
