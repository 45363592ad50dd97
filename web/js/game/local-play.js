// Plays a device's copy by the browser's own rules, and keeps its clock.

import { act, beginGame } from "../rules/game.js";
import { isWon } from "../rules/moves.js";
import { actionOf, commonLength, newCommandId, visibleState } from "./copy.js";
import { holds, ownCopies, save } from "./device.js";
import { Stopwatch } from "./stopwatch.js";
import { countPlayed, countWon } from "./tally.js";

/**
 * @typedef {import("../api/protocol.js").State} State
 * @typedef {import("../api/protocol.js").Command} Command
 */

/** Later than every unsent command, even if the device's date has gone back. */
const nextMoment = () =>
  Math.max(
    Date.now(),
    ...ownCopies().map(({ commands, sent }) =>
      sent < commands.length ? (commands.at(-1)?.at ?? 0) + 1 : 0,
    ),
  );

export class LocalPlay {
  paused = false;
  /** The commands that `#game` has had. @type {Command[]} */
  #line = [];
  #game;
  #clock;
  /** @type {State} */
  #table;

  /** @param {import("./copy.js").Copy} copy */
  constructor(copy) {
    this.copy = copy;
    this.#game = beginGame(copy.start);
    this.#clock = new Stopwatch(copy.elapsed);
    this.#table = visibleState(copy, this.#game);
    this.catchUp();
  }

  /** @returns {State} */
  get state() {
    const { assisted, shared } = this.copy;
    const clock = { elapsed_ms: this.elapsed(), since: this.#clock.running ? Date.now() : null };
    return { ...this.#table, assisted, shared, clock };
  }

  get isWon() {
    return isWon(this.#game.position);
  }

  elapsed() {
    return this.isWon ? (this.copy.commands.at(-1)?.elapsed_ms ?? 0) : this.#clock.read();
  }

  /** Adds a command to the copy, unsaved. @param {Command} command @throws {import("../rules/moves.js").IllegalMove} */
  play(command) {
    const { copy } = this;
    const game = act(this.#game, command);
    copy.elapsed = this.elapsed();
    const entry = {
      ...actionOf(command),
      id: newCommandId(),
      elapsed_ms: copy.elapsed,
      at: nextMoment(),
    };
    if (copy.commands.push(entry) === 1) countPlayed(copy);
    if (isWon(game.position)) copy.records = countWon(copy, game.moves);
    this.#line.push(entry);
    this.#show(game);
  }

  /**
   * Follows what another tab, another device or the server has done to the copy.
   * @returns {{command: Command, before: State} | "rewritten" | null} the last new command, if any
   */
  catchUp() {
    const { commands, start, elapsed } = this.copy;
    this.#clock.raiseTo(elapsed);
    const known = commonLength(this.#line, commands);
    const rewritten = known < this.#line.length;
    const news = commands.slice(rewritten ? 0 : known);
    this.#line = [...commands];
    const command = news.pop();
    if (!command && !rewritten) return null;
    const earlier = news.reduce(act, rewritten ? beginGame(start) : this.#game);
    this.#show(command ? act(earlier, command) : earlier);
    return command && !rewritten
      ? { command, before: visibleState(this.copy, earlier) }
      : "rewritten";
  }

  /** Starts or stops the clock, as the game, the tab and a pause demand. */
  setClock() {
    this.#clock.running = this.#line.length > 0 && !this.isWon && !this.paused && !document.hidden;
  }

  saveClock() {
    if (this.elapsed() > this.copy.elapsed && holds(this.copy.key))
      save(Object.assign(this.copy, { elapsed: this.elapsed() }));
  }

  /** @param {import("../rules/game.js").Game} game */
  #show(game) {
    this.#game = game;
    this.#table = visibleState(this.copy, game);
    this.setClock();
  }
}
