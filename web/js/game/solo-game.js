// The owner's solo game: played on the device while it is theirs alone, and on the server while a
// partner is at the board. One socket serves both, for watchers and for other devices.

import { api, ApiError, ifReachable, within } from "../api/http.js";
import { planHints, plannerIsLoaded } from "../planner/client.js";
import { act } from "../rules/game.js";
import { IllegalMove, isWon, visible } from "../rules/moves.js";
import { actionOf, commandCount, gameOf, isFromThisPage, isOnServer, isPlayable } from "./copy.js";
import { newCommandId, snapshotOf, unsent, visibleState } from "./copy.js";
import { journal, onDeviceChange, sync, untilSent } from "./device.js";
import { reaches } from "./line.js";
import { LiveGame } from "./live-game.js";
import { Live } from "./live.js";
import { Stopwatch } from "./stopwatch.js";
import { countPlayed, countWon } from "./tally.js";

/**
 * @typedef {import("../api/protocol.js").Command} Command
 * @typedef {import("../api/protocol.js").Snapshot} Snapshot
 * @typedef {import("./copy.js").Copy} Copy
 */

/** All that a crash can take from the clock. */
const SAVE_CLOCK_MS = 5000;
/** How long the server's answer is waited for, before the device gives its own. */
const HINT_MS = 4000;
const RESULT_MS = 1000;
/** A planner that takes this long is still waiting for its files. */
const PLANNER_MS = 15_000;

/** A `PageGame` (source.js). @extends {Live<import("./live-game.js").Events>} */
export class SoloGame extends Live {
  /** The key of the game's copy, which follows the game even while it is played on the server. */
  #key;
  /** Set while the game is played on the device. @type {{copy: Copy, state: Snapshot["state"]} | null} */
  #local = null;
  /** The server's side. It has no socket while the server does not have the game. */
  #remote;
  #leaveRemote = new AbortController();
  #clock = new Stopwatch(0);
  #paused = false;
  #downloading = false;
  /** What listeners were last told, apart from the cards. */
  #told = "";

  /** @param {Snapshot} snapshot @param {AbortSignal} signal disconnects */
  constructor(snapshot, signal) {
    super(snapshot.now, signal);
    const copy = journal.find(snapshot.id);
    this.#key = copy?.key;
    if (copy && isPlayable(copy)) this.#local = { copy, state: visibleState(copy) };
    this.#remote = this.#connect(this.#local ? snapshotOf(this.#local.copy) : snapshot);
    document.addEventListener("visibilitychange", () => this.#setPaused(this.#paused), { signal });
    addEventListener("pagehide", () => this.#saveClock(), { signal });
    const saving = setInterval(() => this.#saveClock(), SAVE_CLOCK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(saving);
      this.pause();
      this.#leaveRemote.abort();
    });
    onDeviceChange(() => this.#follow(), signal);
    if (!copy) return;
    journal.update(copy, { openedAt: Date.now() });
    // A copy from an earlier release may lack the key that would restore its game.
    if (copy.idempotencyKey === copy.id && isOnServer(copy)) sync.check(copy);
    untilSent(copy.id).catch(() => {});
  }

  get isLocal() {
    return !!this.#local;
  }

  get id() {
    return this.#remote.id;
  }

  /** Once everything is sent, it is the server's. */
  get version() {
    return this.#local ? this.#local.copy.version + this.unsent : this.#remote.version;
  }

  get state() {
    if (!this.#local) return this.#remote.state;
    const { assisted, shared } = this.#local.copy;
    const clock = { elapsed_ms: this.elapsed(), since: this.#clock.running ? Date.now() : null };
    return { ...this.#local.state, assisted, shared, clock };
  }

  get confirmed() {
    return this.#local ? this.state : this.#remote.confirmed;
  }

  get info() {
    return (this.#local?.copy ?? this.#remote).info;
  }

  set info(info) {
    this.#remote.info = info;
    if (this.#local) journal.update(this.#local.copy, { info });
  }

  get you() {
    return (this.#local?.copy ?? this.#remote).you;
  }

  get isPlayer() {
    return this.isLocal || this.#remote.isPlayer;
  }

  get playerIsGone() {
    return this.#remote.playerIsGone;
  }

  get canAct() {
    return this.#local ? this.canPause : this.#remote.canAct;
  }

  get backlog() {
    return this.#local ? 0 : this.#remote.backlog;
  }

  get unsent() {
    return this.#local ? unsent(this.#local.copy) : 0;
  }

  get keepsMoves() {
    return !journal.failing;
  }

  get canPause() {
    return !!this.#local && !isWon(this.#local.state);
  }

  get paused() {
    return this.canPause && this.#paused;
  }

  pause() {
    if (this.canPause && !this.#paused) this.#setPaused(true);
  }

  resume() {
    if (this.#paused) this.#setPaused(false);
  }

  elapsed() {
    if (!this.#local) return this.#remote.elapsed();
    return this.canPause ? this.#clock.read() : (this.#local.copy.line.last?.elapsed_ms ?? 0);
  }

  fetchLine() {
    return this.#remote.fetchLine();
  }

  line() {
    if (!this.#local) return null;
    const { position, past, future } = gameOf(this.#local.copy);
    const positions = [position];
    for (let each = past; each; each = each.rest) positions.push(each.position);
    positions.reverse();
    for (let each = future; each; each = each.rest) positions.push(each.position);
    return positions.map(visible);
  }

  /** @param {() => void} action @param {boolean} [settled] */
  whenReady(action, settled) {
    if (!this.#local) return this.#remote.whenReady(action, settled);
    action();
    return true;
  }

  /** @param {Command} command */
  play(command) {
    this.playAll([command]);
  }

  /** @param {Command[]} commands */
  playAll(commands) {
    const command = commands.at(-1);
    if (!this.#local || !command) return this.#remote.playAll(commands);
    const { copy } = this.#local;
    const elapsed_ms = this.elapsed();
    this.emit("sent", command);
    try {
      const game = commands.reduce(act, gameOf(copy));
      if (!copy.line.length) countPlayed(copy);
      if (isWon(game.position)) journal.update(copy, { records: countWon(copy, game, elapsed_ms) });
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      return this.emit("refused", { command, code: error.code });
    }
    const named = commands.map((each) => ({ ...actionOf(each), id: newCommandId(), elapsed_ms }));
    sync.play(copy, named);
  }

  /** @returns {Promise<import("../api/protocol.js").Hints>} */
  async hints() {
    if (!this.#local) return this.#remote.hints();
    const { state, copy } = this.#local;
    // The server has the same planner, and stands in until the device's has loaded.
    const ask = () => api.get("/games/{game_id}/hint", { path: { game_id: this.id } });
    const answer = plannerIsLoaded() ? null : await this.#ifReachable(ask, HINT_MS);
    const hints = answer ?? (await within(PLANNER_MS, planHints(state)).catch(() => null));
    if (!hints) throw new ApiError("offline");
    this.#countHint(copy.line.length);
    return hints;
  }

  async result() {
    if (!this.#local) return this.#remote.result();
    const asked = () => api.get("/games/{game_id}/result", { path: { game_id: this.id } });
    const { records, help } = this.#local.copy;
    const judged = await this.#ifReachable(asked, records ? RESULT_MS : HINT_MS);
    const none = { new_best_time: false, new_fewest_moves: false };
    return judged ?? { time_ms: this.elapsed(), hints: help.hints, help, ...(records ?? none) };
  }

  untilSent() {
    return untilSent(this.id);
  }

  /** @param {import("../api/protocol.js").GameClientMessage} message */
  tell(message) {
    return this.#remote.tell(message);
  }

  /** @param {Snapshot} snapshot */
  adopt(snapshot) {
    this.#remote.adopt(snapshot);
  }

  resync() {
    this.#remote.resync();
  }

  /** @template Answer @param {() => Promise<Answer>} ask @param {number} milliseconds */
  async #ifReachable(ask, milliseconds) {
    return this.connection === "offline" ? undefined : ifReachable(ask(), milliseconds);
  }

  /** Asking again with no command in between is the same hint. @param {number} at how many came before */
  #countHint(at) {
    const copy = journal.get(this.#key);
    if (!copy || copy.hintedAt === at) return;
    const help = { ...copy.help, hints: (copy.help.hints ?? 0) + 1 };
    journal.update(copy, { help, hintedAt: at });
    sync.start();
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    const isNews = paused !== this.#paused;
    this.#paused = paused;
    this.#runClock();
    this.#saveClock();
    this.emit("change", this.state);
    if (isNews) this.#remote.reportVisibility();
  }

  #runClock() {
    const isUnderWay = this.canPause && !!this.#local?.copy.line.length;
    this.#clock.raiseTo(this.#local?.copy.elapsed ?? this.#remote.elapsed());
    this.#clock.running = isUnderWay && !this.#paused && !document.hidden;
  }

  #saveClock() {
    const [copy, elapsed] = [this.#local?.copy, this.elapsed()];
    if (copy && elapsed > copy.elapsed) journal.update(copy, { elapsed });
  }

  /** @param {Snapshot} snapshot */
  #connect(snapshot) {
    this.#leaveRemote.abort();
    this.#leaveRemote = new AbortController();
    if (!isOnServer(snapshot)) this.#leaveRemote.abort();
    this.presence = null;
    const remote = new LiveGame(snapshot, this.#leaveRemote.signal, () =>
      this.#local ? { paused: this.paused, elapsed_ms: this.elapsed() } : null,
    );
    for (const name of /** @type {const} */ (["change", "sent", "refused", "applied"]))
      remote.on(name, (detail) => this.#local || this.emit(name, detail));
    remote.on("message", (message) => this.#hear(message));
    remote.on("connection", async (connection) => {
      this.#follow();
      if (connection !== "gone" || !this.#local) return;
      // The game is made again, unless another device has done that already.
      await sync.check(this.#local.copy);
      if (this.#local) remote.resync();
    });
    sync.socket = remote;
    return remote;
  }

  /** @param {import("../api/protocol.js").GameServerMessage} message */
  #hear(message) {
    const { id, version, confirmed: state, info: game, you, presence } = this.#remote;
    this.presence = presence;
    this.setClock(this.#remote.now());
    // It was meant for a position that the player has left.
    if (message.type === "suggestion" && this.unsent) return;
    const snapshot = { id, version, state, game, you };
    const copy = journal.get(this.#key);
    if (copy && ["snapshot", "diff", "you"].includes(message.type))
      sync.hear(copy, snapshot, message.type === "diff" ? message : undefined);
    if (!copy && you.can_play_locally && this.canAct && !this.#downloading) {
      this.#downloading = true;
      sync.download(snapshot).catch(() => (this.#downloading = false));
    }
    this.#follow();
    this.emit("message", message);
  }

  /** Shows what this tab, another tab, another device or the server has done to the copy. */
  #follow() {
    const before = this.#local;
    const copy = journal.get(this.#key) ?? journal.find(this.id);
    this.#key = copy?.key;
    if (copy && copy.id !== this.id) this.#remote = this.#connect(snapshotOf(copy));
    if (!before) this.#runClock();
    const isSame = before && copy && before.copy.line.hash === copy.line.hash;
    const isLocal = copy && this.#isPlayedHere(copy);
    this.#local = isLocal ? { copy, state: isSame ? before.state : visibleState(copy) } : null;
    this.#runClock();
    if (before && !isLocal) this.#handOver();
    this.#showConnection();

    const { assisted, shared } = this.state;
    const waiting = this.connection === "offline" && [this.unsent, this.keepsMoves];
    const told = this.#told;
    this.#told = JSON.stringify([isLocal, this.id, this.info, this.you, assisted, shared, waiting]);
    if (told !== this.#told || (isLocal && !isSame)) this.emit("change", this.state);
    if (!before || !isLocal) return;
    const { last: command, before: line } = copy.line;
    if (command && line && reaches(line, before.copy.line)) {
      const isOneStep = line.length === before.copy.line.length;
      const state = isOneStep ? before.state : visibleState({ ...copy, line });
      const own = isFromThisPage(command);
      this.emit("applied", { command, by: copy.you.player_id, own, before: state });
    }
    const code = sync.refusals.get(copy.key);
    if (code && code !== "offline" && sync.refusals.delete(copy.key))
      this.emit("refused", { command: { type: "undo" }, code });
  }

  /** The game changes sides only once the other side has all its commands. @param {Copy} copy */
  #isPlayedHere(copy) {
    const remote = this.#remote;
    const ahead = copy.line.length - commandCount(remote.confirmed);
    if (this.#local) return isPlayable(copy) || (ahead > 0 && remote.connection === "online");
    const isFree = remote.you.can_play_locally && !remote.backlog;
    return unsent(copy) > 0 || (copy.you.can_play_locally && isFree && ahead >= 0);
  }

  #handOver() {
    // Only the loss of its player takes away a game that the server does not have.
    if (!isOnServer(this) || this.#remote.connection === "gone") this.#remote.abandon(true);
    else if (this.#remote.connection === "online") this.#remote.reportVisibility();
    else this.#remote.resync();
  }

  #showConnection() {
    const { connection } = this.#remote;
    const isMissing = this.#local && (!isOnServer(this) || connection === "gone");
    const isFailing = this.#local && sync.failing && (isMissing || this.unsent > 0);
    this.setConnection(isFailing ? "offline" : isMissing ? "connecting" : connection);
  }
}
