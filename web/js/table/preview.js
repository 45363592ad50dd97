// Plays a line on a board for show, and then puts the cards back. No card turns over.

import { lineWords } from "../i18n/lines.js";
import { finishesSet, RANKS } from "../rules/cards.js";
import { announce } from "../ui/dom.js";
import { markCommand } from "./marks.js";
import { describeMove } from "./spots.js";

/**
 * @typedef {import("../api/protocol.js").State} State
 * @typedef {import("../api/protocol.js").Command} Command
 */

const POINTING_MS = 550;
const LONG_LINE = 8;
const MOVING_MS = 400;
const LINGERING_MS = 1200;

/** @param {State} state @param {import("../api/protocol.js").MoveCommand} move @returns {State} */
function beforeTurning(state, { from, to, count }) {
  const columns = state.columns.map(({ down, up }) => ({ down, up: [...up] }));
  const built = columns[to].up;
  built.push(...columns[from].up.splice(-count));
  const suit = finishesSet(built) && built.splice(-RANKS.length)[0]?.[1];
  return { ...state, columns, home: /** @type {State["home"]} */ (state.home.concat(suit || [])) };
}

/**
 * @param {import("../board/board.js").Board} board
 * @param {() => State} real what the board shows, and returns to
 * @param {Command[]} line
 * @returns {AbortController} aborts at the end. Abort it to put the cards back at once.
 */
export function previewLine(board, real, line) {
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
    for (const command of line) {
      markCommand(board, command);
      announce(command.type === "move" ? describeMove(command, shown) : lineWords.aDeal);
      await pause(line.length > LONG_LINE ? POINTING_MS / 2 : POINTING_MS);
      if (command.type !== "move") break;
      markCommand(board, null);
      board.show((shown = beforeTurning(shown, command)));
      await pause(MOVING_MS);
    }
    await pause(LINGERING_MS);
    showing.abort();
  }
  play();
  return showing;
}
