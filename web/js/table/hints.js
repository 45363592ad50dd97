// Asks the game for hints and shows them one after another.

import { translate } from "../board/card.js";
import { columnSpots } from "../board/layout.js";
import { isCorrection } from "../game/transitions.js";
import { describeLine, lineWords } from "../i18n/lines.js";
import { reducedMotion } from "../player/settings.js";
import { announce, h, toast, toastFailure } from "../ui/dom.js";
import { DOUBLE_TAP_MS } from "./double-tap.js";
import { keepClearOf, markCommand } from "./marks.js";
import { previewLine } from "./preview.js";
import { describeMove } from "./spots.js";

/**
 * @typedef {import("../board/board.js").Board} Board
 * @typedef {import("../api/protocol.js").Hint} Hint
 */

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
  /** The player knows what a hint costs in a contest. */
  #warned = false;
  /** @type {HTMLElement | null} */
  #message = null;
  /** @type {AbortController | undefined} */
  #preview;
  #table;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    table.game.on("sent", () => this.#forget(), table.signal);
    table.game.on("applied", () => this.#forget(), table.signal);
    table.game.on(
      "message",
      (message) => (message.type === "snapshot" || isCorrection(message)) && this.#forget(),
      table.signal,
    );
  }

  async next() {
    const { game, board, signal } = this.#table;
    if (game.backlog) return;
    if (game.you.can_resign && !this.#warned) return this.#warn();
    const asked = (this.#asked ??= game.hints());
    try {
      const { hints } = await asked;
      if (asked !== this.#asked || signal.aborted) return;
      if (!hints.length) {
        this.#table.onNoHint();
        return;
      }
      const hint = hints[this.#shown++ % hints.length];
      const { command } = hint;
      markCommand(board, command);
      if (command.type === "move") {
        rehearse(board, command);
        announce(describeMove(command, game.state));
      }
      this.#explain(hint);
    } catch (error) {
      this.#asked = null;
      toastFailure(error, () => this.#table.hint());
    }
  }

  /** @param {Hint} hint */
  #explain(hint) {
    const { line } = hint;
    // The protocol allows none only because the first release's hints had none.
    const purpose = /** @type {NonNullable<Hint["purpose"]>} */ (hint.purpose);
    this.#message = toast(
      describeLine(purpose, line),
      line.length > 1 ? { label: lineWords.show, run: () => this.#play(hint) } : undefined,
    );
    keepClearOf(this.#message, this.#table.board, line);
  }

  /** Any input, and any change to the game, first puts the cards back. @param {Hint} hint */
  #play(hint) {
    const { game, board, signal: leaving } = this.#table;
    /** @param {string} point */
    const say = (point) => {
      this.#message = toast(point);
      this.#message.firstElementChild?.append(h("br"), h("small", {}, lineWords.previewing));
      keepClearOf(this.#message, board, hint.line);
    };
    const preview = (this.#preview = previewLine(board, () => game.state, hint.line, say));
    const { signal } = preview;
    const shownAt = performance.now();
    /** @param {Event} event */
    function interrupt(event) {
      // This press was aimed at cards that are not really there.
      if (event.type === "pointerdown" && event.composedPath().includes(board.element))
        event.stopPropagation();
      // The rest of a double tap on "Show" is no reason to stop.
      if (event.type === "keydown" || event.timeStamp - shownAt >= DOUBLE_TAP_MS) preview.abort();
    }
    for (const input of ["pointerdown", "keydown", "click"])
      addEventListener(input, interrupt, { capture: true, signal });
    game.on("change", () => preview.abort(), signal);
    leaving.addEventListener("abort", () => preview.abort(), { signal });
    signal.addEventListener("abort", () => leaving.aborted || this.#explain(hint));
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
    this.#preview?.abort();
    this.#message?.remove();
    markCommand(this.#table.board, null);
  }
}
