// One puzzle on the screen: the tries at it, the nudges, and its solution step by step.

import { PracticeGame } from "../../game/practice-game.js";
import { goalWords } from "../../i18n/goals.js";
import { describePoint, shortName } from "../../i18n/points.js";
import { tableWords } from "../../i18n/table.js";
import { IllegalMove } from "../../rules/moves.js";
import { pointOf } from "../../rules/points.js";
import { isGoalMet, isUncovered, playFaceUp } from "../../rules/puzzles.js";
import { shortestLine } from "../../rules/shortest.js";
import { markCommand } from "../../table/marks.js";
import { mountPractice } from "../../table/practice.js";
import { barButton } from "../../table/screen.js";
import { button, h, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { mainButton } from "../../ui/parts.js";
import { puzzleWords } from "./words.js";

/**
 * @typedef {import("../../rules/table.js").Move} Move
 * @typedef {import("../../rules/table.js").Table} Layout
 * @typedef {object} Task
 * @property {Layout["columns"]} columns
 * @property {import("../../api/protocol.js").Goal} goal
 * @property {string} title
 * @property {string} nextLabel
 * @property {() => unknown} onNext
 * @property {(moves: Move[], solved: boolean, note: HTMLElement) => void} [onFirstResult] may say in
 *   `note` what became of the result
 */

/** Far more than any puzzle's own search needs, and still a moment on a phone. */
const NUDGE_BUDGET = 30_000;
const STEP_MS = 2600;

/** @param {Layout} table @param {import("../../rules/moves.js").Step} step */
function play(table, step) {
  if (step.type !== "move") throw new IllegalMove("stock_empty");
  return playFaceUp(table, step);
}

export class Solving {
  #task;
  #start;
  #game;
  #hasResult = false;
  /** The table at which the last nudge was given, as its moves. */
  #nudgedAt = "";
  #timer = 0;
  /** What became of the first result. It is shown with that result only. */
  #note = h("p", { class: "soft" });
  #giveUp = barButton(puzzleWords.giveUp, ICONS.flag, () => this.#miss(puzzleWords.gaveUp, []));
  #next;
  #again = button(puzzleWords.again, () => this.#tryAgain());
  #nudge = button(puzzleWords.nudge, () => this.#giveNudge());
  #solution = button(puzzleWords.solution, () => this.#playSolution());

  /** @param {HTMLElement} root @param {Task} task @param {AbortSignal} signal */
  constructor(root, task, signal) {
    const { columns, goal, title } = (this.#task = task);
    /** @type {Layout} */
    const start = (this.#start = { columns, deals_left: 0, home: [] });
    const isGoal = (/** @type {Layout} */ now) => isGoalMet(goal.kind, start, now);
    const game = (this.#game = new PracticeGame({ start, play, show: (it) => it, isGoal }, signal));
    const page = { title, task: goalWords[goal.kind](goal.moves), class: "puzzle" };
    const { table, meter, controls, undo } = (this.screen = mountPractice(
      root,
      game,
      page,
      signal,
    ));
    this.#next = barButton(task.nextLabel, ICONS.next, task.onNext, "deal");
    this.#next.hidden = true;
    controls.append(undo, this.#giveUp, this.#next);

    const moves = h("b");
    meter.append(h("p", {}, h("span", {}, tableWords.moves), " ", moves));
    const count = () => (moves.textContent = `${game.steps.length}\u00a0/\u00a0${goal.moves}`);
    count();
    game.on("change", count);
    game.on("applied", () => this.#judge());
    table.deal = () => void toast(puzzleWords.noDeal);
    table.onBlocked = ({ column }) =>
      isUncovered(game.state.columns[column]) && toast(puzzleWords.staysDown);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get #moves() {
    return /** @type {Move[]} */ (this.#game.steps);
  }

  #judge() {
    const { kind, moves } = this.#task.goal;
    markCommand(this.screen.table.board, null);
    if (isGoalMet(kind, this.#start, this.#game.position)) this.#solved();
    else if (this.#moves.length === moves) this.#miss(puzzleWords.outOfMoves, this.#moves);
    else if (this.#hasResult) this.#offerHelp();
    else this.screen.say(this.#game.state.columns.some(isUncovered) ? [puzzleWords.staysDown] : []);
  }

  /** @param {Move[]} moves @param {boolean} solved @returns {HTMLElement | false} */
  #finish(moves, solved) {
    this.#game.set(this.#moves, false);
    if (this.#hasResult) return false;
    this.#hasResult = true;
    this.#giveUp.hidden = true;
    this.#next.hidden = false;
    this.#task.onFirstResult?.(moves, solved, this.#note);
    return this.#note;
  }

  #solved() {
    const note = this.#finish(this.#moves, true);
    const next = mainButton(this.#task.nextLabel, this.#task.onNext);
    this.screen.say([h("b", { class: "good" }, puzzleWords.solved), note], [next]);
    next.focus({ preventScroll: true });
  }

  /** @param {string} cause @param {Move[]} moves */
  #miss(cause, moves) {
    const note = this.#finish(moves, false);
    this.screen.say([h("b", {}, cause), note], [this.#again, this.#nudge, this.#solution]);
    this.#again.focus({ preventScroll: true });
  }

  /** @param {string} message */
  #offerHelp(message = puzzleWords.unrated) {
    this.screen.say([message], [this.#nudge, this.#solution]);
  }

  #tryAgain() {
    clearTimeout(this.#timer);
    this.#nudgedAt = "";
    markCommand(this.screen.table.board, null);
    this.#game.set([], true);
    this.#offerHelp();
  }

  /** The longest start of the player's line that can still reach the goal, and the rest of it. */
  #wayOn() {
    const { kind, moves } = this.#task.goal;
    for (let kept = Math.min(this.#moves.length, moves - 1); kept > 0; kept--) {
      const played = this.#moves.slice(0, kept);
      const rest = this.#search(played.reduce(play, this.#start), moves - kept, NUDGE_BUDGET);
      if (rest) return { played, rest };
    }
    return { played: [], rest: shortestLine(this.#start.columns, kind, moves) ?? [] };
  }

  /** @param {Layout} table @param {number} moves @param {number} budget */
  #search(table, moves, budget) {
    return shortestLine(table.columns, this.#task.goal.kind, moves, budget, this.#start.columns);
  }

  /** Goes back to where the line went wrong and points at a card; asked again, at its place too. */
  #giveNudge() {
    const { board } = this.screen.table;
    const { played, rest } = this.#wayOn();
    const wentBack = played.length < this.#moves.length;
    const isRepeat = this.#nudgedAt === JSON.stringify(played) && !wentBack;
    this.#nudgedAt = JSON.stringify(played);
    this.#game.set(played, true);
    const point = pointOf(this.#game.position, rest);
    if (!point) return;
    const [{ from, count }] = rest;
    markCommand(board, isRepeat ? rest[0] : null);
    board.mark("hint", [{ column: from, index: board.piles[from].length - count }]);
    const look = puzzleWords.lookAt(shortName(point.card), wentBack ? played.length : null);
    this.#offerHelp(isRepeat ? describePoint(point) : look);
  }

  /** It plays by itself until the player takes over with the two buttons. */
  #playSolution() {
    const { columns, goal } = this.#task;
    const line = shortestLine(columns, goal.kind, goal.moves) ?? [];
    let at = 0;
    /** @param {number} step @param {boolean} goesOn */
    const show = (step, goesOn) => {
      clearTimeout(this.#timer);
      at = step;
      this.#game.set(line.slice(0, at), false);
      const point = at < line.length ? pointOf(this.#game.position, line.slice(at)) : null;
      markCommand(this.screen.table.board, line[at] ?? null);
      back.ariaDisabled = `${!at}`;
      forward.ariaDisabled = `${!point}`;
      this.screen.say(
        point
          ? [h("b", {}, `${at + 1}.`), " ", describePoint(point)]
          : [h("b", {}, puzzleWords.reached[goal.kind])],
        [this.#again, back, forward],
      );
      if (goesOn && point) this.#timer = setTimeout(() => show(at + 1, true), STEP_MS);
    };
    const back = button(puzzleWords.stepBack, () => show(at - 1, false));
    const forward = button(puzzleWords.stepOn, () => show(at + 1, false));
    show(0, true);
  }
}
