// A race as it happens. The server sends the whole of it whenever anything in it changes.

import { GONE, Socket } from "../../api/socket.js";
import { Live } from "../../game/live.js";

/**
 * @typedef {import("../../api/protocol.js").Race} Race
 * @typedef {import("../../api/protocol.js").RaceServerMessage} Incoming
 * @typedef {import("../../api/protocol.js").RaceClientMessage} Outgoing
 *
 * @typedef {object} Events
 * @property {Race} change carries the race as it was before
 * @property {import("../../game/live.js").Connection} connection
 * @property {Incoming} message
 */

const PHASES = ["lobby", "countdown", "running", "finished"];

/** @extends {Live<Events>} */
export class LiveRace extends Live {
  /** @type {Socket<Incoming, Outgoing>} */
  #socket;

  /**
   * @param {Race} race
   * @param {import("../../api/protocol.js").Player | null} me
   * @param {AbortSignal} signal disconnects
   */
  constructor(race, me, signal) {
    super(race.now, signal);
    this.race = race;
    this.me = me;

    this.#socket = new Socket(
      {
        path: () => `/races/${race.id}/ws`,
        message: (message) => this.#receive(message),
        opened: () => this.setConnection("online"),
        closed: (code) => this.setConnection(code === GONE ? "gone" : "offline"),
      },
      signal,
    );
  }

  /** This player's seat, if they have one. */
  get seat() {
    return this.race.racers.find(({ player }) => player.id === this.me?.id);
  }

  get isHost() {
    return !!this.me && this.race.host_id === this.me.id;
  }

  /** @param {Outgoing} message @returns {boolean} false if there is no connection */
  tell(message) {
    return this.#socket.send(message);
  }

  /** Takes in an answer that came over HTTP, unless the socket is ahead of it. @param {Race} race */
  adopt(race) {
    if (race.now >= this.race.now) this.#take(race);
  }

  /** A socket knows only the session that it was opened with. @param {import("../../api/protocol.js").Player} me */
  signIn(me) {
    if (me.id !== this.me?.id) this.#socket.reconnect();
    this.me = me;
  }

  /** @param {Incoming} message */
  #receive(message) {
    if (message.type === "race") this.#take(message.race);
    else if (message.type === "presence") this.presence = message;
    else if (message.type === "heartbeat") this.setClock(message.now);
    this.emit("message", message);
  }

  /** @param {Race} race */
  #take(race) {
    const before = this.race;
    // An update that was on its way when we started the race must not reopen the lobby.
    if (PHASES.indexOf(race.status) < PHASES.indexOf(before.status)) return;
    this.race = race;
    this.setClock(race.now);
    this.emit("change", before);
  }
}
