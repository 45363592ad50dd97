// A table that lives only in the page, for a puzzle or a lesson. It is no game of the player's, so
// it has no clock and nothing of it is stored.

import { IllegalMove } from "../rules/moves.js";
import { canDeal, isEmpty, rankedTargets } from "../rules/table.js";
import { Live } from "./live.js";

/**
 * @typedef {import("../api/protocol.js").State} State
 * @typedef {import("../api/protocol.js").Command} Command
 * @typedef {import("../rules/moves.js").Step} Step
 */

/**
 * @template Position
 * @typedef {object} PracticeRules
 * @property {Position} start
 * @property {(position: Position, step: Step) => Position} play throws `IllegalMove`
 * @property {(position: Position) => import("../rules/table.js").Table} show
 * @property {number[]} [closed] columns that are not part of this table
 * @property {(position: Position) => boolean} [isGoal] a tap prefers a place that reaches it
 */

/**
 * A `GameSource` (source.js).
 * @template Position
 * @extends {Live<import("./live-game.js").Events>}
 */
export class PracticeGame extends Live {
  info = /** @type {import("../api/protocol.js").GameInfo} */ ({ undo: true });
  you = /** @type {import("../api/protocol.js").Viewer} */ ({ can_hint: false });
  isPlayer = true;
  isLocal = true;
  playerIsGone = false;
  canPause = false;
  paused = false;
  backlog = 0;
  canAct = true;
  /** The moves and deals in effect. @type {Step[]} */
  steps = [];
  /** @type {Step[]} */
  #undone = [];
  #rules;

  /** @param {PracticeRules<Position>} rules @param {AbortSignal} signal */
  constructor(rules, signal) {
    super(Date.now(), signal);
    this.#rules = rules;
    this.position = rules.start;
    this.confirmed = this.state = this.#describe();
  }

  elapsed = () => 0;
  pause() {}
  resume() {}
  hints = async () =>
    /** @type {import("../api/protocol.js").Hints} */ ({ source: "simple", hints: [] });

  /** @param {() => void} action */
  whenReady(action) {
    action();
    return true;
  }

  /** @param {Command} command */
  play(command) {
    const before = this.state;
    try {
      this.#take(command);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      this.emit("refused", { command, code: error.code });
      return;
    }
    this.emit("sent", command);
    this.#changed();
    this.emit("applied", { command, by: null, own: true, before });
  }

  /** @param {Command[]} commands */
  playAll(commands) {
    for (const command of commands) if (this.canAct) this.play(command);
  }

  /** Shows the table after these steps. @param {Step[]} steps @param {boolean} canAct */
  set(steps, canAct) {
    this.#go(steps, []);
    this.canAct = canAct;
    this.#changed();
  }

  /** @param {Command} command */
  #take(command) {
    const [steps, undone] = [this.steps, this.#undone];
    const last = steps.at(-1);
    if (command.type === "undo") this.#go(steps.slice(0, -1), [...steps.slice(-1), ...undone]);
    else if (command.type === "redo") this.#go([...steps, ...undone.slice(0, 1)], undone.slice(1));
    else if (command.type !== "move") this.#go([...steps, { type: "deal" }], []);
    else if (last?.type === "move" && this.#onlyMovesOn(last, command)) {
      const instead = last.from === command.to ? [] : [{ ...last, to: command.to }];
      this.#go([...steps.slice(0, -1), ...instead], []);
    } else this.#go([...steps, command], []);
  }

  /**
   * A second tap sends a run on to its next place. That corrects the move, and is not another.
   * @param {import("../rules/table.js").Move} last
   * @param {import("../rules/table.js").Move} move
   */
  #onlyMovesOn(last, move) {
    const { start, play, show } = this.#rules;
    const before = show(this.steps.slice(0, -1).reduce(play, start));
    const hasShownCard =
      before.home.length < this.state.home.length ||
      before.columns[last.from].down > this.state.columns[last.from].down;
    return move.from === last.to && move.count === last.count && !hasShownCard;
  }

  /** @param {Step[]} steps @param {Step[]} undone */
  #go(steps, undone) {
    this.position = steps.reduce(this.#rules.play, this.#rules.start);
    [this.steps, this.#undone] = [steps, undone];
  }

  #changed() {
    this.confirmed = this.state = this.#describe();
    this.emit("change", this.state);
  }

  /**
   * A puzzle's last move cannot be corrected, so a tap on the right card must not go astray.
   * @param {number[][][]} targets
   */
  #goalFirst(targets) {
    const { play, isGoal } = this.#rules;
    if (!isGoal) return targets;
    return targets.map((byCount, from) =>
      byCount.map((columns, extra) => {
        const reaching = columns.filter((to) =>
          isGoal(play(this.position, { type: "move", from, to, count: extra + 1 })),
        );
        return [...new Set([...reaching, ...columns])];
      }),
    );
  }

  /** @returns {State} */
  #describe() {
    const { show, closed = [] } = this.#rules;
    const table = show(this.position);
    // Nothing fits on a face-down card, so that is how a closed column is told to the rules.
    const open = table.columns.map((column, at) =>
      closed.includes(at) && isEmpty(column) ? { down: 1, up: [] } : column,
    );
    return /** @type {State} */ ({
      ...table,
      status: "playing",
      moves: this.steps.length,
      undos: 0,
      can_deal: canDeal(table),
      can_undo: this.steps.length > 0,
      can_redo: this.#undone.length > 0,
      targets: this.#goalFirst(rankedTargets(open)),
      clock: { elapsed_ms: 0, since: null },
    });
  }
}
