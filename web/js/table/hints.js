// Asks the game for hints and shows them one after another.

import { shape } from "../board/art.js";
import { translate } from "../board/card.js";
import { columnSpots } from "../board/layout.js";
import { tableWords } from "../i18n/table.js";
import { reducedMotion } from "../player/settings.js";
import { announce, toast, toastFailure } from "../ui/dom.js";
import { describeMove } from "./spots.js";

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
 * Sends see-through copies of a run where it should go.
 * @param {Board} board
 * @param {import("../api/protocol.js").MoveCommand} move
 */
function rehearse(board, { from, to, count }) {
  if (!board.view || reducedMotion()) return;
  const { down, up } = board.view.columns[to];
  const spots = columnSpots(board.frame, to, down, up.length + count).slice(-count);
  board.piles[from].slice(-count).forEach((card, i) => {
    const ghost = /** @type {HTMLElement} */ (card.element.cloneNode(true));
    ghost.classList.add("ghost");
    ghost.style.zIndex = "";
    card.element.parentElement?.append(ghost);
    const [start, end] = [translate(card.spot), translate(spots[i])];
    const frames = [
      { transform: start, opacity: 0.9, offset: 0.1, easing: "ease-in-out" },
      { transform: end, opacity: 0.9, offset: 0.55 },
      { transform: end, opacity: 0.9, offset: 0.8 },
      { transform: end, opacity: 0 },
    ];
    ghost.animate(frames, 1200).onfinish = () => ghost.remove();
  });
}

export class Hints {
  /**
   * The hints for the present position, once asked for.
   * @type {Promise<import("../api/protocol.js").Hints> | null}
   */
  #asked = null;
  #shown = 0;
  /** The player knows what a hint costs in a ranked game. */
  #warned = false;
  /** @type {HTMLElement | null} */
  #message = null;
  #table;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    table.game.on("sent", () => this.#forget(), table.signal);
    table.game.on("applied", () => this.#forget(), table.signal);
    table.game.on("message", ({ type }) => type === "snapshot" && this.#forget(), table.signal);
  }

  async next() {
    const { game, board, signal } = this.#table;
    if (game.backlog) return;
    if (game.info.ranked && !this.#warned) return this.#warn();
    const asked = (this.#asked ??= game.hints());
    try {
      const { hints } = await asked;
      if (asked !== this.#asked || signal.aborted) return;
      if (!hints.length) {
        this.#message = toast(
          tableWords.noHint,
          game.state.can_undo
            ? { label: tableWords.undo, run: () => this.#table.undo() }
            : undefined,
        );
        return;
      }
      const { command, reason } = hints[this.#shown++ % hints.length];
      markCommand(board, command);
      if (command.type === "move") {
        rehearse(board, command);
        announce(describeMove(command, game.state));
      }
      this.#message = toast(
        tableWords.reasons[/** @type {keyof typeof tableWords.reasons} */ (reason)] ??
          tableWords.reasons.prepares,
      );
    } catch (error) {
      this.#asked = null;
      toastFailure(error, () => this.#table.hint());
    }
  }

  async #warn() {
    try {
      await this.#table.confirmHint(() => {
        this.#warned = true;
        this.#table.hint();
      });
    } catch (error) {
      toastFailure(error, () => this.#table.hint());
    }
  }

  #forget() {
    if (!this.#asked) return;
    this.#asked = null;
    this.#shown = 0;
    this.#message?.remove();
    markCommand(this.#table.board, null);
  }
}
