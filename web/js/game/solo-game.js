// The owner's solo game: played on the device while it is theirs alone, and on the server while a
// partner is at the board. One socket serves both, for watchers and for other devices.

import { commandCount, isOnServer, isPlayable, snapshotOf, unsent } from "./copy.js";
import { journal, onDeviceChange, sync } from "./device.js";
import { LiveGame } from "./live-game.js";
import { Live } from "./live.js";
import { LocalPlay } from "./local-play.js";

/** @typedef {import("../api/protocol.js").Snapshot} Snapshot */

/** All that a crash can take from the clock. */
const SAVE_CLOCK_MS = 5000;

/**
 * Each member is taken from the first that has it: `Sides`, for the events and the connection; the
 * device's side, while there is one; and the server's side.
 * @param {Snapshot} snapshot
 * @param {AbortSignal} signal disconnects
 * @returns {import("./source.js").PageGame}
 */
export function soloGame(snapshot, signal) {
  const sides = new Sides(snapshot, signal);
  /** @param {string | symbol} name @returns {any} */
  const ownerOf = (name) => [sides, sides.local].find((it) => it && name in it) ?? sides.remote;
  return new Proxy(/** @type {any} */ ({}), {
    get(_, name) {
      const member = ownerOf(name)[name];
      return typeof member === "function" ? member.bind(ownerOf(name)) : member;
    },
    set: (_, name, value) => Reflect.set(ownerOf(name), name, value),
  });
}

/** Chooses where the game is played. @extends {Live<import("./live-game.js").Events>} */
export class Sides extends Live {
  /** @type {LocalPlay | null} */
  local = null;
  /** It has no socket while the server does not have the game. */
  remote;
  /** The key of the game's copy, which follows the game even while it is played on the server. */
  #key;
  #leaveRemote = new AbortController();
  #downloading = false;

  /** @param {Snapshot} snapshot @param {AbortSignal} signal */
  constructor(snapshot, signal) {
    super(snapshot.now, signal);
    const copy = journal.find(snapshot.id);
    this.#key = copy?.key;
    if (copy && isPlayable(copy)) this.local = new LocalPlay(copy, this);
    this.remote = this.#connect(this.local ? snapshotOf(this.local.copy) : snapshot);
    const saveClock = () => this.local?.saveClock();
    const saving = setInterval(saveClock, SAVE_CLOCK_MS);
    document.addEventListener("visibilitychange", saveClock, { signal });
    addEventListener("pagehide", saveClock, { signal });
    signal.addEventListener("abort", () => {
      clearInterval(saving);
      this.local?.pause();
      this.#leaveRemote.abort();
    });
    onDeviceChange(() => this.#follow(), signal);
    if (copy) journal.update(copy, { openedAt: Date.now() });
    // A copy from an earlier release may lack the key that would restore its game.
    if (copy && copy.idempotencyKey === copy.id && isOnServer(copy)) sync.check(copy);
    else sync.start();
  }

  /** @param {Snapshot} snapshot */
  #connect(snapshot) {
    this.#leaveRemote.abort();
    this.#leaveRemote = new AbortController();
    if (!isOnServer(snapshot)) this.#leaveRemote.abort();
    this.presence = null;
    const remote = new LiveGame(snapshot, this.#leaveRemote.signal, () => this.local);
    for (const name of /** @type {const} */ (["change", "sent", "refused", "applied"]))
      remote.on(name, (detail) => this.local || this.emit(name, detail));
    remote.on("message", (message) => this.#hear(message));
    remote.on("connection", async (connection) => {
      this.#follow();
      if (connection !== "gone" || !this.local) return;
      // The game is made again, unless another device has done that already.
      await sync.check(this.local.copy);
      if (this.local) remote.resync();
    });
    return (sync.socket = remote);
  }

  /** @param {import("../api/protocol.js").GameServerMessage} message */
  #hear(message) {
    const { id, version, confirmed: state, info: game, you, presence, canAct } = this.remote;
    this.presence = presence;
    this.setClock(this.remote.now());
    // It was meant for a position that the player has left.
    if (message.type === "suggestion" && this.local && unsent(this.local.copy)) return;
    const [copy, snapshot] = [journal.get(this.#key), { id, version, state, game, you }];
    if (copy && ["snapshot", "diff", "you"].includes(message.type))
      sync.hear(copy, snapshot, message.type === "diff" ? message : undefined);
    if (!copy && you.can_play_locally && canAct && !this.#downloading) {
      this.#downloading = true;
      sync.download(snapshot).catch(() => (this.#downloading = false));
    }
    this.#follow();
    this.emit("message", message);
  }

  #follow() {
    const copy = journal.get(this.#key) ?? journal.find(this.remote.id);
    this.#key = copy?.key;
    if (copy && copy.id !== this.remote.id) this.remote = this.#connect(snapshotOf(copy));
    const { remote, local: before } = this;
    const local = (this.local =
      copy && this.#isPlayedHere(copy) ? (before ?? new LocalPlay(copy, this)) : null);
    const isMissing = !isOnServer(remote) || remote.connection === "gone";
    if (before && !local) {
      // Only the loss of its player takes away a game that the server does not have.
      if (isMissing) remote.abandon(true);
      else if (remote.connection === "online") remote.reportVisibility();
      else remote.resync();
      this.emit("change", remote.state);
    }
    const isFailing = local && copy && sync.failing && (isMissing || unsent(copy) > 0);
    this.setConnection(
      isFailing ? "offline" : local && isMissing ? "connecting" : remote.connection,
    );
    // A listener may have changed the copy since it was read above.
    const latest = journal.get(this.#key);
    if (latest) this.local?.follow(latest);
    // The server's clock ran while the game was there.
    if (copy && local && !before) journal.update(copy, { elapsed: Math.round(remote.elapsed()) });
  }

  /** The game changes sides only once the other side has all its commands. @param {import("./copy.js").Copy} copy */
  #isPlayedHere(copy) {
    const { confirmed, connection, you, backlog } = this.remote;
    const ahead = copy.line.length - commandCount(confirmed);
    if (this.local) return isPlayable(copy) || (ahead > 0 && connection === "online");
    return (
      isPlayable(copy) && (unsent(copy) > 0 || (you.can_play_locally && !backlog && ahead >= 0))
    );
  }
}
