// A game as it happens: the server's state, with this player's unanswered commands laid over it.

import { api, ApiError, within } from "../api/http.js";
import { GONE, Socket } from "../api/socket.js";
import { whoAmI } from "../player/session.js";
import { recall, remember } from "../player/settings.js";
import { newCommandId } from "./copy.js";
import { fetchLine } from "./fetch-line.js";
import { Live } from "./live.js";
import { applyPatch, extendLine, forecast, isCorrection } from "./transitions.js";

/**
 * @typedef {import("../api/protocol.js").State} State
 * @typedef {import("../api/protocol.js").Command} Command
 * @typedef {import("../api/protocol.js").Snapshot} Snapshot
 * @typedef {import("../api/protocol.js").GameServerMessage} Incoming
 * @typedef {import("../api/protocol.js").GameClientMessage} Outgoing
 *
 * @typedef {object} Events
 * @property {State} change `state`, `info` or `you` is new
 * @property {Command} sent this tab has made a command
 * @property {{command: Command, by: string | null, own: boolean, before: State}} applied the
 *   server has stored a command; `own` if it came from this tab
 * @property {{command: Command, code: import("../api/protocol.js").ErrorCode}} refused and rolled back
 * @property {import("./live.js").Connection} connection
 * @property {Incoming} message everything that the server sends, once it has been taken in
 */

/** A connection that leaves a command unanswered this long is taken for dead. */
const ANSWER_MS = 5000;
const BAD_SINCE = 4422;

/** The server's game as a `PageGame` (source.js). @extends {Live<Events>} */
export class LiveGame extends Live {
  /** What to draw. @type {State} */
  state;
  /** What the server has stored, at `version`. @type {State} */
  confirmed;

  /**
   * Unanswered commands. Only the first is on the wire, pinned to the version that it was made
   * for, so that a retry or a collision with another player can do no harm.
   * @type {Command[]}
   */
  #outbox;
  /** The first command was sent before a snapshot, which may or may not include it. */
  #inDoubt;
  #sure = true;
  /** @type {{action: () => void, settled: boolean}[]} */
  #waiting = [];
  /** @type {State[]} */
  #line = [];
  #wantsSnapshot = false;
  #timer = 0;
  /** @type {Socket<Incoming, Outgoing>} */
  #socket;

  #device;
  #signal;
  /** The last message of `relay`. @type {{id: unknown, resolve(version: number | null): void} | null} */
  #relayed = null;
  /** The game is gone because its player's profile is. */
  playerIsGone = false;

  // The server keeps the cards and the clock, and `backlog` tells of what it has yet to answer.
  isLocal = false;
  canPause = false;
  paused = false;

  /**
   * @param {Snapshot} snapshot
   * @param {AbortSignal} signal disconnects
   * @param {() => {paused: boolean, elapsed(): number} | null} device gives the device's clock,
   *   while the game is played there
   */
  constructor(snapshot, signal, device = () => null) {
    super(snapshot.now, signal);
    this.#device = device;
    this.#signal = signal;
    this.id = snapshot.id;
    this.version = snapshot.version;
    this.info = snapshot.game;
    this.you = snapshot.you;
    this.state = this.confirmed = snapshot.state;
    extendLine(this.#line, this.confirmed);
    // What a reload interrupted is sent again.
    const interrupted = recall(`outbox.${this.id}`, "sessionStorage");
    this.#outbox = Array.isArray(interrupted) && this.isPlayer ? interrupted : [];
    this.#inDoubt = this.#outbox.length > 0;
    this.#sure = !this.#inDoubt;

    this.#socket = new Socket(
      {
        // A blind viewer may be sighted by now, and those diffs would not fit this state.
        path: () =>
          `/games/${this.id}/ws` +
          (this.#wantsSnapshot || this.you.blind || device() ? "" : `?since=${this.version}`),
        message: (message) => this.#receive(message),
        opened: () => {
          if (document.hidden || device()?.paused) this.reportVisibility();
          this.setConnection("online");
          this.#transmit();
        },
        closed: (code) => {
          this.#stopWaiting();
          this.#wantsSnapshot ||= code === BAD_SINCE;
          if (code === GONE) this.#findWhatIsGone();
          else this.setConnection("offline");
        },
      },
      signal,
    );
    document.addEventListener("visibilitychange", () => this.reportVisibility(), { signal });
    signal.addEventListener("abort", () => this.#stopWaiting());
  }

  get isPlayer() {
    return this.you.role === "owner" || this.you.role === "partner";
  }

  get canAct() {
    const isOpen = this.state.status === "playing" || this.state.status === "stuck";
    return this.isPlayer && isOpen && this.connection !== "gone";
  }

  /** How many commands and inputs have yet to be answered. */
  get backlog() {
    return this.#outbox.length + this.#waiting.length;
  }

  elapsed() {
    const { elapsed_ms, since } = this.confirmed.clock;
    return elapsed_ms + (since === null ? 0 : Math.max(0, this.now() - since));
  }

  /**
   * Runs an input now if the table that it acts on is known, and otherwise in its turn once it is.
   * @param {() => void} action
   * @param {boolean} settled wait until every command is answered and every card has turned
   * @returns {boolean} false if it was dropped, because it would have had to wait for a lost
   *   connection
   */
  whenReady(action, settled = false) {
    if (!this.#waiting.length && this.#isReady(settled)) action();
    else if (this.connection === "offline" || this.connection === "gone") return false;
    else this.#waiting.push({ action, settled });
    return true;
  }

  /**
   * Shows the commands' effect at once, and sends them. Call it from `whenReady`.
   * @param {Command[]} commands
   */
  playAll(commands) {
    for (const command of commands) {
      this.#outbox.push({ ...command, id: newCommandId(), version: this.version });
      if (this.#outbox.length === 1) this.#transmit();
      this.emit("sent", command);
    }
    this.#refresh();
  }

  /**
   * Sends a command or help from the device, once. Sync keeps it, and will try again by itself.
   * @param {Command | import("../api/protocol.js").Helped} message
   * @returns {Promise<number | null>} the version at which it is stored, or null if that is not known
   */
  async relay(message) {
    if (!this.tell(message)) return null;
    const answer = new Promise((resolve) => (this.#relayed = { id: message.id, resolve }));
    const version = await within(ANSWER_MS, answer);
    if (version === undefined) this.#socket.reconnect();
    return version ?? null;
  }

  /** It is kept, so that undos and redos along it are drawn without waiting for the server. */
  async fetchLine() {
    const { line, version } = await fetchLine(this.id);
    // Somebody may have played while it was on its way.
    if (version < this.version) throw new ApiError("stale_version");
    if (version === this.version) this.#line = [...line];
    return line;
  }

  hints() {
    return api.get("/games/{game_id}/hint", { path: { game_id: this.id } });
  }

  result() {
    return api.get("/games/{game_id}/result", { path: { game_id: this.id } });
  }

  pause() {}

  resume() {}

  reportVisibility() {
    const device = this.#device();
    const visible = !document.hidden && !device?.paused;
    if (this.isPlayer) this.tell({ type: "visibility", visible, elapsed_ms: device?.elapsed() });
  }

  /** Sends a message that is not a command, if there is a connection. @param {Outgoing} message */
  tell(message) {
    return this.#socket.send(message);
  }

  /**
   * Takes in a snapshot that came over HTTP, unless the socket is already ahead of it.
   * @param {Snapshot} snapshot
   */
  adopt(snapshot) {
    if (snapshot.version >= this.version) this.#receive(snapshot);
  }

  /** Connects anew and starts from a snapshot, as is needed after the session has changed. */
  resync() {
    this.#wantsSnapshot = true;
    if (!this.#signal.aborted) this.#socket.reconnect();
  }

  /** The server has no such game, so it stops where it was last confirmed. @param {boolean} playerIsGone */
  abandon(playerIsGone) {
    this.playerIsGone = playerIsGone;
    this.confirmed = { ...this.confirmed, clock: { elapsed_ms: this.elapsed(), since: null } };
    this.#dropBacklog("gone");
  }

  /** @param {import("./live.js").Connection} connection */
  #dropBacklog(connection) {
    this.#outbox = [];
    this.#waiting = [];
    this.#inDoubt = false;
    this.#stopWaiting();
    this.setConnection(connection);
    this.#refresh();
  }

  #stopWaiting() {
    clearTimeout(this.#timer);
    this.#relayed?.resolve(null);
  }

  async #findWhatIsGone() {
    const me = this.isPlayer ? await whoAmI().catch(() => undefined) : undefined;
    if (!this.#socket.open) this.abandon(me !== undefined && me?.id !== this.you.player_id);
  }

  /** @param {Incoming} message */
  #receive(message) {
    const [first] = this.#outbox;
    const { id } = /** @type {{id?: unknown}} */ (
      ("command" in message && message.command) || message
    );
    if (id && id === this.#relayed?.id)
      this.#relayed.resolve("version" in message ? message.version : null);
    if (message.type === "snapshot") this.#takeSnapshot(message);
    else if (message.type === "diff") this.#takeDiff(message);
    else if (message.type === "ack" && message.id === first?.id) this.#acknowledge(message.version);
    else if (message.type === "error" && first && message.id === first.id) this.#takeError(message);
    else if (message.type === "you") this.you = message.you;
    else if (message.type === "presence") this.presence = message;
    else if (message.type === "heartbeat") this.setClock(message.now);
    if (["snapshot", "diff", "ack", "error", "you"].includes(message.type)) this.#refresh();
    this.emit("message", message);
    while (this.#waiting.length && this.#isReady(this.#waiting[0].settled))
      this.#waiting.shift()?.action();
  }

  /** @param {Snapshot} snapshot */
  #takeSnapshot({ version, state, game, you, now }) {
    if (version !== this.version) {
      this.#line = [];
      this.#inDoubt = this.#outbox.length > 0;
    }
    Object.assign(this, { version, confirmed: state, info: game, you });
    extendLine(this.#line, state);
    this.setClock(now);
    this.#wantsSnapshot = false;
  }

  /** @param {import("../api/protocol.js").Diff} diff */
  #takeDiff(diff) {
    const { version, patch, command, by } = diff;
    if (version <= this.version) return;
    const before = this.confirmed;
    try {
      if (version !== this.version + 1) throw new Error("A diff is missing");
      this.confirmed = applyPatch(before, patch);
    } catch {
      this.resync();
      return;
    }
    this.version = version;
    if (isCorrection(diff)) this.#line = [];
    extendLine(this.#line, this.confirmed, command);
    if (!command) return;
    const own = this.#outbox.length > 0 && command.id === this.#outbox[0].id;
    if (own) this.#acknowledge(version);
    else this.#rollBack("stale_version");
    this.emit("applied", { command, by, own, before });
  }

  /** @param {import("../api/protocol.js").ErrorMessage} error */
  #takeError({ code, retry_after }) {
    clearTimeout(this.#timer);
    if (code === "rate_limited" || code === "unavailable") {
      this.#timer = setTimeout(() => this.#transmit(), (retry_after ?? 1) * 1000);
      if (code === "unavailable") this.setConnection("offline");
    } else {
      this.#rollBack(code);
    }
  }

  /** @param {number} version the one that the first command made */
  #acknowledge(version) {
    this.#outbox.shift();
    this.#inDoubt = false;
    if (this.#outbox.length) this.#outbox[0].version = version;
    this.setConnection("online");
    this.#transmit();
  }

  /**
   * Forgets every unanswered command, since each built on the one before.
   * @param {Events["refused"]["code"]} code
   */
  #rollBack(code) {
    const [command] = this.#outbox;
    if (!command) return;
    this.#dropBacklog("online");
    this.emit("refused", { command, code });
  }

  #transmit() {
    clearTimeout(this.#timer);
    if (this.#outbox.length && this.#socket.send(this.#outbox[0])) {
      this.#timer = setTimeout(() => this.#socket.reconnect(), ANSWER_MS);
    }
  }

  #refresh() {
    let next = { state: this.confirmed, sure: !this.#inDoubt };
    const line = this.#line.slice();
    for (const command of this.#outbox) {
      if (!next.sure) break;
      next = forecast(next.state, command, line);
      extendLine(line, next.state, command);
    }
    this.state = next.state;
    this.#sure = next.sure;
    if (this.isPlayer)
      remember(`outbox.${this.id}`, this.#outbox.length ? this.#outbox : null, "sessionStorage");
    this.emit("change", this.state);
  }

  /** @param {boolean} settled */
  #isReady(settled) {
    return settled ? !this.#outbox.length : this.#sure;
  }
}
