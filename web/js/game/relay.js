// Keeps a copy and the server in step over the game's socket, while both go on from the same point.
// Anything else it leaves to sync.js.

import { actionOf, commandCount, factsOf, outgoing, unsent } from "./copy.js";
import { save } from "./device.js";
import { ANSWER_MS } from "./live-game.js";
import { doubt, sync, syncIsFailing, waitingCopies } from "./sync.js";

export class Relay {
  /** The socket has brought a snapshot since it opened. */
  heard = false;
  /** How many of the copy's commands have gone down this socket. */
  #wired = 0;
  #timer = 0;
  #local;
  #remote;

  /** @param {import("./local-play.js").LocalPlay} local @param {import("./live-game.js").LiveGame} remote */
  constructor(local, remote) {
    this.#local = local;
    this.#remote = remote;
  }

  /** Sends the newest command without waiting for answers, or else has it sent in a batch. */
  send() {
    const { copy } = this.#local;
    const index = copy.commands.length - 1;
    const isNext =
      this.heard &&
      index === Math.max(this.#wired, copy.sent) &&
      copy.hints === copy.hintsSent &&
      waitingCopies().every((each) => each === copy);
    if (isNext && this.#remote.tell(outgoing(copy, index))) {
      this.#wired = index + 1;
      if (index === copy.sent) this.#expectAnswer();
    } else if (!syncIsFailing()) sync();
  }

  /** @param {import("../api/protocol.js").GameServerMessage} message */
  hear(message) {
    const { commands } = this.#local.copy;
    if (message.type === "snapshot") this.#hearSnapshot(message.state);
    if (message.type === "error" && commands.some(({ id }) => id === message.id)) sync();
    if (this.heard && ["snapshot", "diff", "you"].includes(message.type)) this.#takeFacts();
  }

  /** @param {import("../api/protocol.js").Command} command which the server has just stored */
  hearCommand(command) {
    const { copy } = this.#local;
    const { confirmed, version } = this.#remote;
    const index = commandCount(confirmed) - 1;
    if (index < copy.sent) return;
    if (index === copy.commands.length && !unsent(copy)) {
      const { elapsed_ms } = confirmed.clock;
      copy.commands.push({ ...actionOf(command), id: command.id, elapsed_ms });
      copy.elapsed = Math.max(copy.elapsed, elapsed_ms);
    } else if (!command.id || copy.commands[index]?.id !== command.id) {
      return void doubt(copy);
    }
    save(Object.assign(copy, { sent: index + 1, version }));
    this.#expectAnswer();
  }

  /** The socket has closed, or is no longer this copy's. */
  stop() {
    this.heard = false;
    clearTimeout(this.#timer);
  }

  /** @param {import("../api/protocol.js").State} state */
  #hearSnapshot(state) {
    const { copy, state: mine } = this.#local;
    this.heard = true;
    this.#wired = 0;
    clearTimeout(this.#timer);
    const same =
      commandCount(state) === copy.sent &&
      JSON.stringify(state.columns) === JSON.stringify(mine.columns);
    if (unsent(copy) || same) sync();
    else doubt(copy);
  }

  #takeFacts() {
    const { copy } = this.#local;
    const { info: game, you, confirmed: state, version } = this.#remote;
    if (you.player_id !== copy.you.player_id || you.role !== "owner") return void doubt(copy);
    const facts = factsOf({ game, you, state });
    const news = { ...facts, version: commandCount(state) === copy.sent ? version : copy.version };
    const isNew = Object.entries(news).some(
      ([name, value]) =>
        JSON.stringify(value) !== JSON.stringify(copy[/** @type {keyof typeof news} */ (name)]),
    );
    if (isNew) save(Object.assign(copy, news));
  }

  #expectAnswer() {
    clearTimeout(this.#timer);
    const isUnanswered = () => this.#local.copy.sent < this.#wired;
    if (isUnanswered())
      this.#timer = setTimeout(() => isUnanswered() && this.#remote.resync(), ANSWER_MS);
  }
}
