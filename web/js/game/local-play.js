// Plays a device's copy by the browser's own rules, and keeps its clock.

import { ApiError, ifReachable, within } from "../api/http.js";
import { planHints, plannerIsLoaded } from "../planner/client.js";
import { act } from "../rules/game.js";
import { IllegalMove, isWon, visible } from "../rules/moves.js";
import { actionOf, gameOf, isFromThisPage, newCommandId, unsent, visibleState } from "./copy.js";
import { journal, sync } from "./device.js";
import { reaches } from "./line.js";
import { Stopwatch } from "./stopwatch.js";
import { countPlayed, countWon } from "./tally.js";

/**
 * @typedef {import("../api/protocol.js").Command} Command
 * @typedef {import("./copy.js").Copy} Copy
 * @typedef {import("./solo-game.js").Sides} Sides
 */

/** How long the server's answer is waited for, before the device gives its own. */
const HINT_MS = 4000;
const RESULT_MS = 1000;
/** A planner that takes this long is still waiting for its files. */
const PLANNER_MS = 15_000;

/** The members of a `PageGame` (source.js) that differ while the game is played on the device. */
export class LocalPlay {
  isLocal = true;
  isPlayer = true;
  backlog = 0;
  paused = false;
  #clock = new Stopwatch(0);
  #table;
  #game;
  /** What listeners were last told, apart from the cards. */
  #told = "";

  /** @param {Copy} copy @param {Sides} game */
  constructor(copy, game) {
    this.copy = copy;
    this.#game = game;
    this.#table = visibleState(copy);
    this.#runClock();
  }

  /** Once everything is sent, it is the server's. */
  get version() {
    return this.copy.version + unsent(this.copy);
  }

  get state() {
    const { assisted, shared } = this.copy;
    const clock = { elapsed_ms: this.elapsed(), since: this.#clock.running ? Date.now() : null };
    return { ...this.#table, assisted, shared, clock };
  }

  get confirmed() {
    return this.state;
  }

  get info() {
    return this.copy.info;
  }

  set info(info) {
    this.#game.remote.info = info;
    journal.update(this.copy, { info });
  }

  get you() {
    return this.copy.you;
  }

  get canAct() {
    return !isWon(this.#table);
  }

  get canPause() {
    return this.canAct;
  }

  pause() {
    if (this.canPause && !this.paused) this.#setPaused(true);
  }

  resume() {
    if (this.paused) this.#setPaused(false);
  }

  elapsed() {
    return this.canAct ? this.#clock.read() : (this.copy.line.last?.elapsed_ms ?? 0);
  }

  line() {
    const { position, past, future } = gameOf(this.copy);
    const positions = [position];
    for (let each = past; each; each = each.rest) positions.push(each.position);
    positions.reverse();
    for (let each = future; each; each = each.rest) positions.push(each.position);
    return positions.map(visible);
  }

  /** @param {() => void} action */
  whenReady(action) {
    action();
    return true;
  }

  /** @param {Command[]} commands */
  playAll(commands) {
    const [copy, command, elapsed_ms] = [this.copy, commands.at(-1), this.elapsed()];
    if (!command) return;
    this.#game.emit("sent", command);
    try {
      const game = commands.reduce(act, gameOf(copy));
      if (!copy.line.length) countPlayed(copy);
      if (isWon(game.position)) journal.update(copy, { records: countWon(copy, game, elapsed_ms) });
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      return this.#game.emit("refused", { command, code: error.code });
    }
    const named = commands.map((each) => ({ ...actionOf(each), id: newCommandId(), elapsed_ms }));
    sync.play(copy, named);
  }

  /** @returns {Promise<import("../api/protocol.js").Hints>} */
  async hints() {
    const [table, hintedAt] = [this.#table, this.copy.line.length];
    // The server has the same planner, and stands in until the device's has loaded.
    const answer = plannerIsLoaded() ? null : await this.#ask((remote) => remote.hints(), HINT_MS);
    const hints = answer ?? (await within(PLANNER_MS, planHints(table)).catch(() => null));
    if (!hints) throw new ApiError("offline");
    // Asking again with no command in between is the same hint.
    if (this.copy.hintedAt !== hintedAt) {
      const help = { ...this.copy.help, hints: (this.copy.help.hints ?? 0) + 1 };
      journal.update(this.copy, { help, hintedAt });
      sync.start();
    }
    return hints;
  }

  async result() {
    const { records, help } = this.copy;
    const judged = await this.#ask((remote) => remote.result(), records ? RESULT_MS : HINT_MS);
    const none = { new_best_time: false, new_fewest_moves: false };
    return judged ?? { time_ms: this.elapsed(), hints: help.hints, help, ...(records ?? none) };
  }

  /** Shows what this tab, another tab, another device or the server has done to the copy. @param {Copy} copy */
  follow(copy) {
    const [old, oldState, told] = [this.copy, this.state, this.#told];
    const isSameLine = old.line.hash === copy.line.hash;
    this.copy = copy;
    if (!isSameLine) this.#table = visibleState(copy);
    this.paused &&= this.canPause;
    this.#runClock();
    const { id, info, you, assisted, shared, line } = copy;
    this.#told = JSON.stringify([id, info, you, assisted, shared]);
    if (!isSameLine || told !== this.#told) this.#game.emit("change", this.state);

    if (line.last && line.before && reaches(line.before, old.line)) {
      const isOneStep = line.before.length === old.line.length;
      const before = isOneStep ? oldState : visibleState({ ...copy, line: line.before });
      const own = isFromThisPage(line.last);
      this.#game.emit("applied", { command: line.last, by: you.player_id, own, before });
    }
    const code = sync.refusals.get(copy.key);
    sync.refusals.delete(copy.key);
    if (code) this.#game.emit("refused", { command: { type: "undo" }, code });
  }

  /** Starts or stops the clock as the tab now demands, and stores its time. */
  saveClock() {
    const wasRunning = this.#clock.running;
    this.#runClock();
    if (this.elapsed() > this.copy.elapsed) journal.update(this.copy, { elapsed: this.elapsed() });
    if (wasRunning !== this.#clock.running) this.#game.emit("change", this.state);
  }

  #runClock() {
    const isUnderWay = this.canAct && this.copy.line.length > 0;
    this.#clock.raiseTo(this.copy.elapsed);
    this.#clock.running = isUnderWay && !this.paused && !document.hidden;
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.paused = paused;
    this.saveClock();
    this.#game.emit("change", this.state);
    this.#game.remote.reportVisibility();
  }

  /** @template Answer @param {(remote: Sides["remote"]) => Promise<Answer>} question @param {number} milliseconds */
  async #ask(question, milliseconds) {
    const { connection, remote } = this.#game;
    return connection === "offline" ? undefined : ifReachable(question(remote), milliseconds);
  }
}
