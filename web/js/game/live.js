// What a live game and a live race share: a connection, the server's clock, and typed events.

/** @typedef {"connecting" | "online" | "offline" | "gone"} Connection */

/** @template {{connection: Connection}} Events what each event carries, by its name */
export class Live {
  /** @type {Connection} */
  connection = "connecting";
  /** @type {import("../api/protocol.js").Presence | null} */
  presence = null;
  #clockOffset = 0;
  #events = new EventTarget();
  #signal;

  /** @param {number} now the server's time @param {AbortSignal} signal disconnects */
  constructor(now, signal) {
    this.#signal = signal;
    this.setClock(now);
  }

  /** The server's time, in epoch milliseconds. */
  now() {
    return Date.now() + this.#clockOffset;
  }

  /**
   * @template {keyof Events & string} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => void} listener
   * @param {AbortSignal} signal stops listening; by default, on disconnecting
   */
  on(name, listener, signal = this.#signal) {
    this.#events.addEventListener(
      name,
      (event) => listener(/** @type {CustomEvent} */ (event).detail),
      { signal },
    );
  }

  /**
   * @template {keyof Events & string} Name
   * @param {Name} name
   * @param {Events[Name]} detail
   */
  emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @protected @param {number} now */
  setClock(now) {
    this.#clockOffset = now - Date.now();
  }

  /** @protected @param {Connection} connection */
  setConnection(connection) {
    if (connection === this.connection) return;
    this.connection = connection;
    this.emit("connection", connection);
  }
}
