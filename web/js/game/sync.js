// Brings the server up to date with the device's copies, in the order in which they were played.
// It does no I/O of its own: the journal, the API, the session and the clock are handed in.
//
// A copy is in one of four states, and `#nextStep` takes the step that each calls for:
//   not on the server   create it, which leaves it behind
//   behind              send a batch; if the server's game is not where the copy left it, it is unsure
//   unsure              compare the logs: it is then in step or behind, or it needs a new game
//   in step             nothing, until a move is played or the socket tells of one

import { ApiError, mayPass } from "../api/http.js";
import { numberedDeal } from "../rules/deals.js";
import { visible } from "../rules/moves.js";
import { identityOf } from "./changes.js";
import { actionOf, commandCount, gameOf, isOnServer, newCopy, NOTHING_SENT } from "./copy.js";
import { newCommandId, randomId, standInId, unsent } from "./copy.js";
import { addHelp, hasUnsentHelp, NO_HELP } from "./help.js";
import { append, commandsAfter, lineOf, pointOf, reaches, upTo } from "./line.js";

/**
 * @typedef {import("./copy.js").Copy} Copy
 * @typedef {import("../api/protocol.js").Command} Command
 * @typedef {Omit<import("../api/protocol.js").Snapshot, "type" | "now">} Snapshot
 * @typedef {{items: import("../api/protocol.js").GameSummary[], next_cursor: string | null}} History
 * @typedef {object} Ports
 * @property {import("./journal.js").Journal} journal
 * @property {Pick<typeof import("../api/http.js").api, "get" | "post">} api
 * @property {() => Promise<unknown>} identify asks the server who the browser's player is now
 * @property {import("./journal.js").Clock} clock
 * @property {() => void} onChange
 */

/** Other requests wait for sync, so sync's own requests skip that wait and time out sooner. */
const OWN = { unheld: true, timeout: 15_000 };
const RETRY_MS = 5000;
/** A command younger than this is sent as live play, which keeps the watchers' clock running. */
const LIVE_MS = 2000;
const LONGEST_AGE_MS = 316_224_000_000;
/** A run gives up for a while if another device keeps changing its games. */
const MOST_COMPARISONS = 40;

export class Sync {
  /** The last run could not finish. */
  failing = false;
  /** The game on the table, whose socket costs the server far less than a request. @type {Pick<import("./live-game.js").LiveGame, "id" | "relay"> | null} */
  socket = null;
  /** Why the server took commands away from a copy, by its key. @type {Map<string, import("../api/protocol.js").ErrorCode>} */
  refusals = new Map();
  /** The copies to compare with the server's game, each with a mark of the latest request. @type {Map<string, symbol>} */
  #unsure = new Map();
  /** Why the server will not take a copy. It stays on the device, and lets the others by. @type {Map<string, unknown>} */
  #stalled = new Map();
  /** @type {Promise<void> | null} */
  #running = null;
  #isRetryDue = false;
  #comparisons = 0;
  #batchSize = 1000;
  #ports;
  #journal;

  /** @param {Ports} ports */
  constructor(ports) {
    this.#ports = ports;
    this.#journal = ports.journal;
  }

  /** The copies that have commands to send. */
  waiting() {
    return this.#journal.own().filter((copy) => unsent(copy) && !this.#stalled.has(copy.key));
  }

  /** Sends everything. If the server is out of reach, it tries again later by itself. */
  start() {
    return this.#run().catch((error) => error instanceof ApiError || reportError(error));
  }

  startLater() {
    if (this.#isRetryDue) return;
    this.#isRetryDue = true;
    this.#ports.clock.after(RETRY_MS, () => ((this.#isRetryDue = false), this.start()));
  }

  /** Adds legal commands to a copy, and sends them. @param {Copy} copy @param {Command[]} played */
  play(copy, played) {
    // They must sort after every unsent command, even if the device's date has gone back.
    const earlier = this.waiting().map(({ playedAt = 0 }) => playedAt + 1);
    const at = Math.max(this.#ports.clock.now(), ...earlier);
    const commands = played.map((command) => ({ ...command, at }));
    const [from, identity] = [pointOf(copy.line), identityOf(copy)];
    this.#journal.record({ type: "play", key: copy.key, identity, from, commands });
    if (!this.failing) this.start();
  }

  /** Has a copy compared with the server's game, which may be ahead, behind or gone. @param {Copy} copy */
  check({ key }) {
    this.#unsure.set(key, Symbol());
    return this.start();
  }

  /** Waits until the server has all of a game, and gives the id that it has there. @param {string} id */
  async untilSent(id) {
    const held = this.#journal.find(id);
    if (!held) return id;
    if (unsent(held) || !isOnServer(held) || this.#unsure.has(held.key)) await this.#run();
    if (this.#stalled.has(held.key)) throw this.#stalled.get(held.key);
    const copy = this.#journal.get(held.key);
    if (!copy || !isOnServer(copy)) throw new ApiError("unauthenticated");
    return copy.id;
  }

  /**
   * Takes in what a game's socket says.
   * @param {Copy} copy
   * @param {Snapshot} snapshot
   * @param {{command?: Command | null, by?: string | null}} diff the one that has just led to it
   */
  hear(copy, snapshot, { command, by } = {}) {
    const { state, you, version } = snapshot;
    if (you.player_id !== copy.you.player_id || you.role !== "owner") return void this.check(copy);
    const count = commandCount(state);
    const isInStep = !unsent(copy) && !this.#unsure.has(copy.key);
    if (command && count === copy.line.length + 1 && isInStep) {
      // Only the player's own ids can be built on.
      const id = by === you.player_id ? command.id : null;
      const entry = { ...actionOf(command), id, elapsed_ms: state.clock.elapsed_ms };
      this.#confirm(copy, copy.line, [entry], version, id);
    } else if (command) {
      const isKnown = count <= copy.sent || upTo(copy.line, count).last?.id === (command.id ?? "");
      if (!isKnown) this.check(copy);
    } else {
      const { columns } = visible(gameOf({ ...copy, line: upTo(copy.line, count) }).position);
      const isOnLine = count >= copy.sent && count <= copy.line.length;
      if (!isOnLine || JSON.stringify(columns) !== JSON.stringify(state.columns)) this.check(copy);
      else this.start();
    }
    const { info, assisted, shared } = copy;
    const facts = factsOf(snapshot);
    if (JSON.stringify(facts) !== JSON.stringify({ info, you: copy.you, assisted, shared }))
      this.#update(copy, facts);
  }

  /**
   * Checks the games played here that the player's history lacks, as it does after a restored backup.
   * @param {History} history
   */
  checkAgainst({ items, next_cursor }) {
    const listedSince = (next_cursor && items.at(-1)?.played_at) || 0;
    const lost = this.#journal.own().filter((copy) => {
      const listed = items.find(({ id }) => id === copy.id);
      if (!copy.playedAt || unsent(copy) || !copy.you.can_play_locally) return false;
      if (!listed) return copy.playedAt > listedSince;
      const lacksHelp = hasUnsentHelp({ ...copy, helpSent: addHelp(NO_HELP, listed.help ?? {}) });
      return lacksHelp || listed.moves !== gameOf(copy).moves;
    });
    return Promise.all(lost.map((copy) => this.check(copy)));
  }

  /**
   * Puts a game that may be played locally on the device.
   * @param {Snapshot} snapshot
   * @param {string} [madeWith] the idempotency key of a numbered deal that has only just been made
   */
  async download(snapshot, madeWith) {
    const { id, state, version } = snapshot;
    const { suits, number } = state;
    const log = madeWith && number ? null : await this.#fetchLog(id);
    if (this.#journal.find(id)) return;
    const line = lineOf(log?.commands ?? []);
    const copy = newCopy({
      ...factsOf(snapshot),
      // A branch keeps the key that it had as a copy of this game.
      key: this.#journal.copies.some(({ key }) => key === id) ? randomId() : id,
      id,
      idempotencyKey: log?.restore_key ?? madeWith ?? id,
      suits,
      number,
      start: log?.position ?? numberedDeal(suits, `${number}`),
      line,
      sent: line.length,
      version: log?.version ?? version,
      after: line.last?.id ?? null,
      help: log?.help ?? NO_HELP,
      helpSent: log?.help ?? NO_HELP,
      elapsed: Math.max(state.clock.elapsed_ms, line.last?.elapsed_ms ?? 0),
      openedAt: this.#ports.clock.now(),
    });
    this.#journal.add(copy);
  }

  #run() {
    // The run begins a moment later, so that it cannot end before it has been noted here.
    return (this.#running ??= Promise.resolve().then(async () => {
      try {
        this.#comparisons = 0;
        for (let step; (step = this.#nextStep());) await step;
        this.failing = false;
      } catch (error) {
        this.failing = true;
        this.startLater();
        throw error;
      } finally {
        this.#running = null;
        this.#ports.onChange();
      }
    }));
  }

  /** Begins the step that is due, or gives nothing if every copy is in step. */
  #nextStep() {
    const own = this.#journal.own().filter(({ key }) => !this.#stalled.has(key));
    const unsure = own.find((copy) => isOnServer(copy) && this.#unsure.has(copy.key));
    if (unsure) return this.#attempt(unsure, this.#compare(unsure));
    const [first, second] = this.waiting().sort((a, b) => nextPlayedAt(a) - nextPlayedAt(b));
    const copy = first ?? own.find((each) => !isOnServer(each) || hasUnsentHelp(each));
    if (!copy) return undefined;
    const until = second ? nextPlayedAt(second) : Infinity;
    return this.#attempt(copy, isOnServer(copy) ? this.#send(copy, until) : this.#create(copy));
  }

  /** A failure that may pass ends the run. Any other sets this copy aside. @param {Copy} copy @param {Promise<void>} step */
  #attempt({ key }, step) {
    return step.catch(async (error) => {
      if (mayPass(error)) throw error;
      await this.#ports.identify();
      if (this.#journal.get(key)) this.#stalled.set(key, error);
    });
  }

  /** @param {Copy} copy */
  async #create(copy) {
    const { api, identify } = this.#ports;
    // The cookie may be somebody else's by now.
    await identify();
    if (!this.#journal.get(copy.key)) return;
    const { suits, number, proof, start, source, info } = copy;
    const keyed = { ...OWN, key: copy.idempotencyKey };
    const age_ms = this.#ageOf(info.created_at);
    const path = { game_id: source?.id ?? "" };
    const fromSource = () =>
      source?.by === "restart"
        ? api.post("/games/{game_id}/restart", { ...keyed, path, body: { age_ms } })
        : api.post("/games/{game_id}/branch", { ...keyed, path });
    const cards = number && info.kind === "deal" ? { number, proof } : { position: start };
    const body = /** @type {import("../api/protocol.js").NewGame} */ ({ suits, ...cards, age_ms });
    const snapshot =
      (source && (await fromSource().catch((e) => (mayPass(e) ? Promise.reject(e) : null)))) ??
      (await api.post("/games", { ...keyed, body }));
    if (commandCount(snapshot.state)) this.check(copy);
    const formerIds = [...copy.formerIds, copy.id];
    this.#update(copy, { ...factsOf(snapshot), id: snapshot.id, formerIds });
  }

  /** @param {Copy} copy @param {number} until when the next command of another game was played */
  async #send(copy, until) {
    const { id, sent, help } = copy;
    // A batch has one date. Streaks need the date of a game's first command, so that goes alone.
    const due = commandsAfter(upTo(copy.line, sent ? sent + this.#batchSize : 1), sent);
    const tooLate = due.findIndex(({ at = 0 }, index) => index > 0 && at > until);
    const entries = tooLate < 0 ? due : due.slice(0, tooLate);
    const commands = chained(copy, entries);
    const [line, after] = [upTo(copy.line, sent + commands.length), commands.at(-1)?.id];
    // Another device's commands have no date here. Dating them too early could end a streak.
    const age_ms = this.#ageOf(line.last?.at ?? copy.playedAt ?? copy.info.created_at);
    const socket = this.socket?.id === id ? this.socket : null;
    if (socket && !commands.length) {
      const version = await socket.relay({ type: "helped", id: newCommandId(), help });
      if (version !== null) return this.#update(copy, { helpSent: help });
    } else if (socket && commands.length === 1 && !age_ms && !hasUnsentHelp(copy)) {
      const version = await socket.relay(commands[0]);
      if (version !== null) return this.#confirm(copy, line, [], version, after);
    }
    try {
      const request = { ...OWN, path: { game_id: id }, body: { commands, help, age_ms } };
      const snapshot = await this.#ports.api.post("/games/{game_id}/batch", request);
      if (commandCount(snapshot.state) > line.length) this.check(copy);
      if (after) this.#confirm(copy, line, [], snapshot.version, after);
      this.#update(copy, { ...factsOf(snapshot), helpSent: help });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { index = null, code } = error.problem ?? {};
      if (["stale_version", "not_found", "forbidden"].includes(error.code)) this.check(copy);
      else if (index !== null && code) {
        this.refusals.set(copy.key, code);
        const point = pointOf(upTo(line, sent + index + 1));
        this.#journal.record({ type: "refuse", key: copy.key, id, point });
      } else if (error.code === "too_large" && commands.length > 1)
        this.#batchSize = commands.length >> 1;
      else throw error;
    }
  }

  /** @param {Copy} asked */
  async #compare({ key, id }) {
    if ((this.#comparisons += 1) > MOST_COMPARISONS) throw new ApiError("stale_version");
    const asked = this.#unsure.get(key);
    const log = await this.#fetchLog(id).catch((error) =>
      ["not_found", "forbidden"].includes(error.code) ? null : Promise.reject(error),
    );
    // Only the owner is given this key. Without it, either the game or the player has gone.
    if (!log?.restore_key) await this.#ports.identify();
    // A check that was asked for while the answer was on its way needs a comparison of its own.
    if (this.#unsure.get(key) === asked) this.#unsure.delete(key);
    const copy = this.#journal.get(key);
    if (copy?.id !== id) return;
    const anew = { ...NOTHING_SENT, id: standInId() };
    if (!log?.restore_key)
      return this.#update(copy, { ...anew, formerIds: [...copy.formerIds, id] });

    const stored = lineOf(log.commands);
    const shorter = upTo(stored, copy.line.length);
    if (!reaches(copy.line, shorter)) {
      // The key names the first command that differs, so all who hold this line make one branch.
      let [mine, theirs] = [upTo(copy.line, shorter.length), shorter];
      while (mine.before && theirs.before && mine.before.hash !== theirs.before.hash)
        [mine, theirs] = [mine.before, theirs.before];
      const idempotencyKey = `${log.restore_key}.${mine.hash}`;
      return this.#update(copy, {
        ...anew,
        source: { by: "branch", id },
        overtaken: id,
        idempotencyKey,
      });
    }
    this.#confirm(copy, shorter, log.commands.slice(shorter.length), log.version, stored.last?.id);
    this.#update(copy, { idempotencyKey: log.restore_key, help: log.help, helpSent: log.help });
  }

  /** @param {string} game_id */
  async #fetchLog(game_id) {
    const page = (/** @type {string} */ cursor) =>
      this.#ports.api.get("/games/{game_id}/log", { ...OWN, path: { game_id }, query: { cursor } });
    let log = await page("0");
    while (log.next_cursor) {
      const next = await page(log.next_cursor);
      log = { ...next, commands: log.commands.concat(next.commands) };
    }
    return log;
  }

  /**
   * Notes that the server has a line, and any `commands` beyond it.
   * @param {Copy} copy
   * @param {import("./line.js").Line} line
   * @param {Command[]} commands
   * @param {number} version
   * @param {string | null} after the id of the server's last command
   */
  #confirm(copy, line, commands, version, after = null) {
    const stretch = { key: copy.key, identity: identityOf(copy), from: pointOf(line), commands };
    this.#journal.record({ type: "confirm", ...stretch, version, after });
  }

  /** Changes a copy, unless another tab has given it another id or line meanwhile. @param {Copy} copy @param {Partial<Copy>} fields */
  #update({ key, id, line }, fields) {
    this.#journal.record({ type: "update", key, id, point: pointOf(line), fields });
  }

  /** @param {number} moment */
  #ageOf(moment) {
    const age = Math.round(this.#ports.clock.now() - moment);
    return age < LIVE_MS ? 0 : Math.min(LONGEST_AGE_MS, age);
  }
}

/** The facts that only the server can change. @param {Snapshot} snapshot */
function factsOf({ game, you, state: { assisted, shared } }) {
  return { info: game, you, assisted, shared };
}

/** When a copy's first unsent command was played. @param {Copy} copy */
const nextPlayedAt = ({ line, sent, info }) => upTo(line, sent + 1).last?.at ?? info.created_at;

/**
 * Commands as they are sent: each is tied to the one before, so it cannot land on another position.
 * @param {Copy} copy
 * @param {Command[]} entries the first of its unsent ones
 * @returns {Command[]}
 */
function chained({ line, sent, version, after }, entries) {
  let reached = upTo(line, sent);
  return entries.map((entry) => {
    const condition = after ? { after } : { version };
    reached = append(reached, entry);
    // A program's command may have no id, and without one it could not be sent twice safely.
    after = entry.id ?? `line.${reached.hash}`;
    return { ...actionOf(entry), id: after, elapsed_ms: entry.elapsed_ms, ...condition };
  });
}
