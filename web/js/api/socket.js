// A WebSocket that comes back by itself.

import { API } from "./http.js";
import { absoluteUrl, siteUrl } from "./site.js";

/** The server sends a heartbeat every 20 seconds at most. */
const SILENCE_MS = 45_000;
const CONNECT_MS = 10_000;
const LONGEST_PAUSE_MS = 5000;
export const GONE = 4404;
const SIGNED_OUT = 4401;
const FORBIDDEN = 4403;
/** Each time that so many sockets have failed, the page asks whether the server answers at all. */
const ATTEMPTS_BEFORE_DOUBT = 4;

/** @param {"proxy_host" | "no_sockets"} cause */
const reportProxyFault = (cause) => dispatchEvent(new CustomEvent("proxyfault", { detail: cause }));
let hasAnyOpened = false;

/**
 * @template Incoming
 * @typedef {object} Handlers
 * @property {() => string} path under /api/v1, asked for anew at each attempt
 * @property {(message: Incoming) => void} message
 * @property {() => void} [opened]
 * @property {(code: number) => void} [closed] another attempt follows, unless the code is GONE
 */

/** @template Incoming, Outgoing */
export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #serverAnswers = false;
  #handlers;

  /** @param {Handlers<Incoming>} handlers @param {AbortSignal} signal closes it for good */
  constructor(handlers, signal) {
    this.#handlers = handlers;
    const retryNow = () => this.#socket || this.#connect();
    addEventListener("online", retryNow, { signal });
    addEventListener("offline", () => this.reconnect(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || retryNow(), { signal });
    signal.addEventListener("abort", () => this.#drop());
    if (!signal.aborted) this.#connect();
  }

  get open() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {Outgoing} message @returns {boolean} false if there is no connection to send it on */
  send(message) {
    if (this.open) this.#socket?.send(JSON.stringify(message));
    return this.open;
  }

  /** Gives up on this connection and tries another. */
  reconnect(code = 0) {
    this.#drop();
    // The jitter keeps everyone from returning at once after a restart.
    const pause =
      Math.min(LONGEST_PAUSE_MS, 250 * 1.6 ** this.#failures++) * (0.5 + Math.random() / 2);
    if (code !== GONE) this.#timer = setTimeout(() => this.#connect(), pause);
    if (code === SIGNED_OUT) dispatchEvent(new Event("signedout"));
    this.#handlers.closed?.(code);
  }

  #connect() {
    const socket = new WebSocket(absoluteUrl(API + this.#handlers.path()).replace(/^http/, "ws"));
    this.#socket = socket;
    this.#expectWithin(CONNECT_MS);
    socket.onopen = () => {
      hasAnyOpened = true;
      this.#expectWithin(SILENCE_MS);
      this.#handlers.opened?.();
    };
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#expectWithin(SILENCE_MS);
      const message = JSON.parse(data);
      if (message.type === "moderated")
        dispatchEvent(new CustomEvent("moderated", { detail: message }));
      else if (message.reason === "proxy_host") reportProxyFault(message.reason);
      else this.#handlers.message(message);
    };
    socket.onclose = ({ code, reason }) => {
      this.reconnect(code);
      if (!hasAnyOpened) this.#lookForProxyFault();
      if (code === FORBIDDEN && reason === "access_required") dispatchEvent(new Event("lockedout"));
    };
  }

  /** A browser does not say why a socket failed. If the server answered just before, it is blocked. */
  async #lookForProxyFault() {
    if (this.#serverAnswers) reportProxyFault("no_sockets");
    this.#serverAnswers = false;
    if (this.#failures % ATTEMPTS_BEFORE_DOUBT) return;
    const answer = await fetch(siteUrl("/healthz")).catch(() => null);
    this.#serverAnswers = answer?.headers.get("Content-Type") === "application/json";
  }

  /** @param {number} milliseconds */
  #expectWithin(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.reconnect(), milliseconds);
  }

  #drop() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    // Closing a socket that is still connecting is reported as an error.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
