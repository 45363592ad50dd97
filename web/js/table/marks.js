// Points at a move on a board.

import { shape } from "../board/art.js";

/**
 * @typedef {import("../board/board.js").Board} Board
 * @typedef {import("../api/protocol.js").Command} Command
 */

/** Takes a board's arrow away. @type {WeakMap<Board, AbortController>} */
const arrows = new WeakMap();

/**
 * Keeps an arrow from one column to another, hanging below their indices.
 * @param {Board} board
 * @param {import("../api/protocol.js").MoveCommand} move
 * @param {AbortSignal} signal
 */
export function point(board, { from, to }, signal) {
  const strokes = [shape("path", {}), shape("path", {})];
  const arrow = shape("svg", { class: "arrow", "aria-hidden": "true" }, strokes);
  function draw() {
    const { cardWidth, cardHeight, bottom } = board.frame;
    const [start, end] = [from, to].map((column) => {
      const { x, y } = board.box({ column });
      return { x: x + cardWidth / 2, y: y + cardHeight * 0.8 };
    });
    const low = Math.min(bottom, Math.max(start.y, end.y) + Math.max(40, cardHeight * 0.6));
    const barb = Math.max(6, cardWidth * 0.11);
    const d =
      `M${start.x} ${start.y}C${start.x} ${low} ${end.x} ${low} ${end.x} ${end.y + barb}v${-barb}` +
      `m${-barb} ${barb}l${barb} ${-barb} ${barb} ${barb}`;
    for (const stroke of strokes) stroke.setAttribute("d", d);
  }
  draw();
  board.element.append(arrow);
  board.addEventListener("draw", draw, { signal });
  signal.addEventListener("abort", () => arrow.remove());
  return arrow;
}

/**
 * Marks the cards that a command would move and where they would go, or the stock for a deal.
 * @param {Board} board
 * @param {Command | null} command null clears
 */
export function markCommand(board, command) {
  for (const ghost of board.element.querySelectorAll(".ghost")) ghost.remove();
  arrows.get(board)?.abort();
  board.advised = command?.type === "move" ? command : null;
  if (command?.type === "move") {
    const shown = new AbortController();
    arrows.set(board, shown);
    point(board, command, shown.signal);
    board.mark("hint", [
      { column: command.from, index: board.piles[command.from].length - command.count },
    ]);
    board.mark("hint-to", [{ column: command.to }]);
  } else {
    board.mark("hint", command?.type === "deal" ? ["stock"] : []);
    board.mark("hint-to", []);
  }
}

/**
 * Long columns reach the foot of a phone. A message then goes to the top, if it hides less there.
 * @param {HTMLElement} message
 * @param {Board} board
 * @param {Command[]} line
 */
export function keepClearOf(message, board, line) {
  const cards = line
    .flatMap((command) => (command.type === "move" ? [command.from, command.to] : []))
    .flatMap((column) => board.piles[column].at(-1)?.element.getBoundingClientRect() ?? []);
  function hidden() {
    const { top, right, bottom, left } = message.getBoundingClientRect();
    return cards.filter(
      (card) => card.bottom > top && card.top < bottom && card.right > left && card.left < right,
    ).length;
  }
  const below = hidden();
  message.classList.add("raised");
  // It may name a column, so it keeps above the columns' numbers or, with no room there, below.
  const { top, sideways, numberSize } = board.frame;
  const above = Math.min(0, top - 2 * numberSize - message.offsetHeight);
  const fitsAbove = !sideways && board.element.getBoundingClientRect().top + above >= 0;
  const offset = fitsAbove ? above : top;
  message.style.marginTop = `${offset}px`;
  if (hidden() < below) return;
  message.classList.remove("raised");
  message.style.marginTop = "";
}
