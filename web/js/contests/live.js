// A race or a tournament as it happens. The server sends the whole of it whenever it changes.

import { GONE, Socket } from "../api/socket.js";
import { Live } from "../game/live.js";

/**
 * @typedef {import("../api/protocol.js").Race | import("../api/protocol.js").Tournament} Contest
 * @typedef {import("../api/protocol.js").Player} Player
 * @typedef {import("../api/protocol.js").RaceServerMessage
 *   | import("../api/protocol.js").TournamentServerMessage} Incoming
 * @typedef {import("../api/protocol.js").RaceClientMessage} Outgoing
 */

/**
 * @template {Contest} Kind
 * @typedef {object} Events
 * @property {Kind} change carries the contest as it was before
 * @property {import("../game/live.js").Connection} connection
 * @property {Incoming} message
 */

/** @template {Contest} Kind @extends {Live<Events<Kind>>} */
export class LiveContest extends Live {
  /** @type {Socket<Incoming, Outgoing>} */
  #socket;
  #stageOf;
  /** The player's board that closed before their last moves reached it. @type {string | null} */
  boardWithLostMoves = null;

  /**
   * @param {Kind} contest
   * @param {Player | null} me
   * @param {{path: string, stageOf(contest: Kind): number}} feed its socket, and a number that
   *   never falls: an update that was on its way when we started must not reopen the lobby
   * @param {AbortSignal} signal disconnects
   */
  constructor(contest, me, { path, stageOf }, signal) {
    super(contest.now, signal);
    this.contest = contest;
    this.me = me;
    this.#stageOf = stageOf;
    this.#socket = new Socket(
      {
        path: () => path,
        message: (message) => this.#receive(message),
        opened: () => this.setConnection("online"),
        closed: (code) => this.setConnection(code === GONE ? "gone" : "offline"),
      },
      signal,
    );
  }

  get isHost() {
    return !!this.me && this.contest.host_id === this.me.id;
  }

  /** @param {Outgoing} message @returns {boolean} false if there is no connection */
  tell(message) {
    return this.#socket.send(message);
  }

  /** Takes in an answer that came over HTTP, unless the socket is ahead of it. @param {Kind} contest */
  adopt(contest) {
    if (contest.now >= this.contest.now || this.#stageOf(contest) > this.#stageOf(this.contest))
      this.#take(contest);
  }

  /** @param {string} gameId */
  noteLostMoves(gameId) {
    this.boardWithLostMoves = gameId;
    this.emit("change", this.contest);
  }

  /** A socket knows only the session that it was opened with. @param {Player} me */
  signIn(me) {
    if (me.id !== this.me?.id) this.#socket.reconnect();
    this.me = me;
  }

  /** @param {Incoming} message */
  #receive(message) {
    if (message.type === "race") this.#take(/** @type {Kind} */ (message.race));
    else if (message.type === "tournament") this.#take(/** @type {Kind} */ (message.tournament));
    else if (message.type === "presence") this.presence = message;
    else if (message.type === "heartbeat") this.setClock(message.now);
    this.emit("message", message);
  }

  /** @param {Kind} contest */
  #take(contest) {
    const before = this.contest;
    if (this.#stageOf(contest) < this.#stageOf(before)) return;
    this.contest = contest;
    this.setClock(contest.now);
    this.emit("change", before);
  }
}
