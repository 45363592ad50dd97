// The owner's solo game: played on the device while it is theirs alone, and on the server while a
// partner is at the board. One socket serves both, for watchers and for other devices.

import { api, ifReachable } from "../api/http.js";
import { simpleHints } from "../rules/hints.js";
import { IllegalMove } from "../rules/moves.js";
import { commandCount, snapshotOf, unsent } from "./copy.js";
import { findCopy, forget, isOwn, keepsMoves, onDeviceChange, save } from "./device.js";
import { LiveGame } from "./live-game.js";
import { Live } from "./live.js";
import { LocalPlay } from "./local-play.js";
import { Relay } from "./relay.js";
import { doubt, download, syncIsFailing, takeRefusal, untilSent } from "./sync.js";

/**
 * @typedef {import("../api/protocol.js").Command} Command
 * @typedef {import("../api/protocol.js").Snapshot} Snapshot
 * @typedef {import("./copy.js").Copy} Copy
 * @typedef {import("./live-game.js").Events} Events
 */

/** All that a crash can take from the clock. */
const SAVE_CLOCK_MS = 5000;
/** How long the server's better answer is waited for, before the device gives its own. */
const HINT_MS = 4000;
const RESULT_MS = 1000;

/** A `PageGame` (source.js). @extends {Live<Events>} */
export class SoloGame extends Live {
  /** @type {LocalPlay | null} */
  #local;
  /** The server's side. It has no socket while the server does not have the game. @type {LiveGame} */
  #remote;
  #leaveRemote = new AbortController();
  /** The game that `#remote` has a socket for. @type {string | null} */
  #joined = null;
  /** There is one whenever there is `#local`. @type {Relay | null} */
  #relay = null;
  #downloading = false;
  /** What listeners were last told, apart from the cards. */
  #told = "";
  #signal;

  /** @param {Snapshot} snapshot @param {AbortSignal} signal disconnects */
  constructor(snapshot, signal) {
    super(snapshot.now, signal);
    this.#signal = signal;
    const copy = findCopy(snapshot.id);
    this.#local = copy ? new LocalPlay(copy) : null;
    document.addEventListener("visibilitychange", () => this.#setClock(), { signal });
    addEventListener("pagehide", () => this.#local?.saveClock(), { signal });
    const saving = setInterval(() => this.#local?.saveClock(), SAVE_CLOCK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(saving);
      this.#relay?.stop();
      this.pause();
      this.#leaveRemote.abort();
    });
    this.#remote = this.#connect(copy ? snapshotOf(copy) : snapshot);
    onDeviceChange(() => this.#followCopy(), signal);
    if (copy) untilSent(copy.id).catch(() => {});
  }

  get isLocal() {
    return !!this.#local;
  }

  get id() {
    return this.#local?.copy.id ?? this.#remote.id;
  }

  /** Once everything is sent, it is the server's. */
  get version() {
    return this.#local ? this.#local.copy.version + this.unsent : this.#remote.version;
  }

  get state() {
    return (this.#local ?? this.#remote).state;
  }

  get confirmed() {
    return this.#local?.state ?? this.#remote.confirmed;
  }

  get info() {
    return (this.#local?.copy ?? this.#remote).info;
  }

  set info(info) {
    this.#remote.info = info;
    if (this.#local) save(Object.assign(this.#local.copy, { info }));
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
    return this.#local ? !this.#local.isWon : this.#remote.canAct;
  }

  get backlog() {
    return this.#local ? 0 : this.#remote.backlog;
  }

  get unsent() {
    return this.#local ? unsent(this.#local.copy) : 0;
  }

  get keepsMoves() {
    return keepsMoves();
  }

  get canPause() {
    return this.isLocal && this.canAct;
  }

  get paused() {
    return this.canPause && !!this.#local?.paused;
  }

  pause() {
    this.#setPaused(this.canPause);
  }

  resume() {
    this.#setPaused(false);
  }

  elapsed() {
    return (this.#local ?? this.#remote).elapsed();
  }

  /** @param {() => void} action @param {boolean} [settled] */
  whenReady(action, settled) {
    if (!this.#local) return this.#remote.whenReady(action, settled);
    action();
    return true;
  }

  /** @param {Command} command */
  play(command) {
    const local = this.#local;
    if (!local) return this.#remote.play(command);
    const before = local.state;
    this.emit("sent", command);
    try {
      local.play(command);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      return this.emit("refused", { command, code: error.code });
    }
    this.#announce();
    this.#relay?.send();
    save(local.copy);
    this.emit("applied", { command, by: this.you.player_id, own: true, before });
  }

  /** @returns {Promise<import("../api/protocol.js").Hints>} */
  async hints() {
    const local = this.#local;
    if (!local) return this.#remote.hints();
    const { state, copy } = local;
    const asked = () => api.get("/games/{game_id}/hint", { path: { game_id: this.id } });
    const planned = await this.#ifReachable(asked, HINT_MS);
    if (typeof copy.hintsTaken === "number") copy.hintsTaken += 1;
    save(Object.assign(copy, { hinted: true, hints: copy.hints + (planned ? 0 : 1) }));
    if (planned) return planned;
    const hints = simpleHints(state).map((hint) => ({ ...hint, line: [], purpose: null }));
    return { source: "simple", hints };
  }

  async result() {
    const local = this.#local;
    if (!local) return this.#remote.result();
    const asked = () => api.get("/games/{game_id}/result", { path: { game_id: this.id } });
    const { records, hintsTaken: hints } = local.copy;
    const judged = await this.#ifReachable(asked, records ? RESULT_MS : HINT_MS);
    const none = { new_best_time: false, new_fewest_moves: false };
    return judged ?? { time_ms: local.elapsed(), hints, ...(records ?? none) };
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
    if (this.#joined) this.#remote.resync();
  }

  /** @template Answer @param {() => Promise<Answer>} ask @param {number} milliseconds */
  async #ifReachable(ask, milliseconds) {
    return this.connection === "offline" ? undefined : ifReachable(ask(), milliseconds);
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    if (!this.#local || this.#local.paused === paused) return;
    this.#local.paused = paused;
    this.#setClock();
    this.#remote.reportVisibility();
  }

  #setClock() {
    if (!this.#local) return;
    this.#local.setClock();
    this.#local.saveClock();
    this.#announce();
  }

  #summary() {
    const { assisted, shared } = this.state;
    const waiting = this.connection === "offline" && [this.unsent, this.keepsMoves];
    return JSON.stringify([this.id, this.info, this.you, assisted, shared, waiting]);
  }

  #announce() {
    this.#told = this.#summary();
    this.emit("change", this.state);
  }

  /** @param {Snapshot} snapshot */
  #connect(snapshot) {
    this.#leaveRemote.abort();
    this.#leaveRemote = new AbortController();
    this.#joined = this.#local?.copy.onServer === false ? null : snapshot.id;
    this.#relay?.stop();
    this.presence = null;
    if (!this.#joined) this.#leaveRemote.abort();
    const remote = new LiveGame(snapshot, this.#leaveRemote.signal, () =>
      this.#local ? { paused: this.paused, elapsed_ms: this.elapsed() } : null,
    );
    this.#relay = this.#local && new Relay(this.#local, remote);
    for (const name of /** @type {const} */ (["change", "sent", "refused"]))
      remote.on(name, (detail) => this.#local || this.emit(name, detail));
    remote.on("applied", (applied) =>
      this.#relay ? this.#relay.hearCommand(applied.command) : this.emit("applied", applied),
    );
    remote.on("connection", (connection) => {
      if (connection !== "online") this.#relay?.stop();
      if (connection === "gone" && this.#local) this.#restore(this.#local.copy);
      this.#showConnection();
    });
    remote.on("message", (message) => this.#hear(message));
    return remote;
  }

  /** Has a lost game made again. Another device may have done that already. @param {Copy} copy */
  async #restore(copy) {
    const lost = this.#remote;
    await doubt(copy);
    if (lost === this.#remote && this.#local && !this.#signal.aborted) this.resync();
  }

  #showConnection() {
    const { connection } = this.#remote;
    const unjoined = this.#local && (!this.#joined || connection === "gone");
    const failing = syncIsFailing() && (unjoined || this.unsent > 0);
    this.setConnection(this.#local && failing ? "offline" : unjoined ? "connecting" : connection);
  }

  /** @param {import("../api/protocol.js").GameServerMessage} message */
  #hear(message) {
    this.presence = this.#remote.presence;
    this.setClock(this.#remote.now());
    // It was meant for a position that the player has left.
    if (message.type === "suggestion" && this.unsent) return;
    this.#relay?.hear(message);
    this.#chooseSource();
    this.emit("message", message);
  }

  #followCopy() {
    const local = this.#local;
    if (!local) return;
    const { copy } = local;
    if (this.#joined !== (copy.onServer ? copy.id : null))
      this.#remote = this.#connect(snapshotOf(copy));
    const news = local.catchUp();
    this.#showConnection();
    if (news || this.#told !== this.#summary()) this.#announce();
    if (news && news !== "rewritten")
      this.emit("applied", { ...news, by: this.you.player_id, own: false });
    const code = takeRefusal(copy);
    if (code && code !== "offline") this.emit("refused", { command: { type: "undo" }, code });
    this.#chooseSource();
  }

  #chooseSource() {
    const remote = this.#remote;
    const copy = this.#local?.copy;
    if (!copy) return void (remote.you.can_play_locally && this.#goLocal());
    const heard = this.#relay?.heard;
    const isShared =
      heard &&
      !copy.you.can_play_locally &&
      !unsent(copy) &&
      commandCount(remote.confirmed) >= copy.sent;
    const isDisowned = !isOwn(copy) && (heard || !this.#joined || remote.connection === "gone");
    if (!isShared && !isDisowned) return;
    this.#relay?.stop();
    this.#local = this.#relay = null;
    if (!unsent(copy)) forget(copy);
    if (heard) remote.reportVisibility();
    else remote.abandon(true);
    this.#showConnection();
    this.#announce();
  }

  async #goLocal() {
    const remote = this.#remote;
    if (this.#downloading || remote.backlog || !remote.canAct) return;
    this.#downloading = true;
    const { id, version, confirmed: state, info: game, you } = remote;
    const fetched = await download({ id, version, state, game, you }).catch(() => null);
    this.#downloading = false;
    const isCurrent = !remote.backlog && fetched?.sent === commandCount(remote.confirmed);
    if (!fetched || !isCurrent || !remote.you.can_play_locally || !isOwn(fetched)) return;
    if (this.#signal.aborted) return;
    const copy = findCopy(id) ?? fetched;
    Object.assign(copy, {
      you: remote.you,
      elapsed: Math.max(copy.elapsed, Math.round(remote.elapsed())),
    });
    this.#local = new LocalPlay(copy);
    this.#relay = new Relay(this.#local, remote);
    this.#relay.heard = remote.connection === "online";
    save(copy);
    if (copy !== fetched) doubt(copy);
    this.#announce();
  }
}
