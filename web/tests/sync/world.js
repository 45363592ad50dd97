// Devices whose tabs run the real journal and sync. Nothing happens until a test lets it: every
// request, answer, write and message waits in a queue, and the test chooses which queue goes next.

import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";

import { ApiError } from "../../js/api/http.js";
import { gameOf, isOnServer, newCommandId, newCopy, standInId } from "../../js/game/copy.js";
import { Journal } from "../../js/game/journal.js";
import { commandsAfter } from "../../js/game/line.js";
import { Sync } from "../../js/game/sync.js";
import { numberedDeal } from "../../js/rules/deals.js";
import { act } from "../../js/rules/game.js";
import { visible } from "../../js/rules/moves.js";
import { canDeal, legalMoves } from "../../js/rules/table.js";
import { Server, YOU } from "./server.js";

// Sync reports a fault of its own in the browser's way.
globalThis.reportError = (error) => assert.fail(error);

/** What commands do, as text. One line begins with another exactly when its text does. */
export const textOf = (commands) =>
  commands.map(({ type, from, to, count }) => `${[type, from, to, count]};`).join("");

export class World {
  time = 1_000_000;
  /** Each has a `queue`, within which the order is kept, and `run(fault)`. */
  events = [];
  timers = [];
  /** Every line that a player has made: `{number, from, text, mayBeLost}`. */
  played = [];
  server = new Server(this);
  devices = [new Device(this), new Device(this)];
  #deals = 0;

  constructor() {
    this.server.onCommand = (command, snapshot) =>
      this.tabs().forEach((tab) => tab.tell(snapshot.id, snapshot, command));
  }

  now() {
    return this.time;
  }

  tabs() {
    return this.devices.flatMap(({ tabs }) => tabs);
  }

  newDeal() {
    return `${(this.#deals += 1)}`;
  }

  queue(queue, run) {
    this.events.push({ queue, run });
  }

  /** Runs the first event of one queue. A `fault` is "lost" or "repeated". */
  async step(choice = 0, fault = undefined) {
    const queue = this.events[choice % this.events.length]?.queue;
    const index = this.events.findIndex((event) => event.queue === queue);
    if (index >= 0) this.events.splice(index, 1)[0].run(fault);
    await setImmediate();
  }

  /** Runs events until none is left. */
  async flush() {
    await setImmediate();
    for (let steps = 0; this.events.length; steps++) {
      assert(steps < 5000, "sync never comes to rest");
      await this.step();
    }
  }

  wait(milliseconds = 5000) {
    this.time += milliseconds;
    for (const action of this.timers.splice(0)) action();
  }

  /** Lets time pass until nothing is left to try again. */
  async settle() {
    await this.flush();
    for (let rounds = 0; this.timers.length; rounds++) {
      assert(rounds < 20, "sync keeps trying again");
      this.wait();
      await this.flush();
    }
  }

  restore(backup) {
    this.server.games = new Map(backup);
    for (const tab of this.tabs()) tab.dropSocket();
  }
}

class Device {
  online = true;
  full = false;
  tabs = [];
  changes = new Map();
  lastNumber = 0;

  constructor(world) {
    this.world = world;
  }

  openTab() {
    this.tabs.push(new Tab(this));
    return this.tabs.at(-1);
  }

  goOffline() {
    this.online = false;
    for (const tab of this.tabs) tab.dropSocket();
  }
}

/** It does for sync what device.js and solo-game.js do in a browser. */
class Tab {
  closed = false;
  /** The key of the copy on the table. */
  key = undefined;
  socket = null;
  /** Its moves that storage may yet refuse. */
  #unstored = [];
  #writes = 0;

  constructor(device) {
    const { world } = device;
    Object.assign(this, { device, world });
    const clock = {
      now: () => world.time,
      after: (_, action) => world.timers.push(() => this.closed || action()),
    };
    const onChange = () => this.#follow();
    const request = (route, parts) => this.#request(route, parts);
    const api = { get: request, post: request };
    this.journal = new Journal({ store: this.#store(), clock, playerId: () => "me", onChange });
    this.sync = new Sync({ journal: this.journal, api, identify: async () => {}, clock, onChange });
    this.journal.refresh().then(() => this.sync.start());
  }

  get copy() {
    return this.journal.get(this.key);
  }

  deal(number = this.world.newDeal(), source = null) {
    const info = { kind: "deal", created_at: this.world.time };
    const cards = { suits: 1, number, start: numberedDeal(1, number), source };
    const copy = newCopy({ ...cards, id: standInId(), info, you: YOU, openedAt: 0 });
    this.journal.add(copy);
    return this.show(copy);
  }

  show(copy) {
    this.key = copy?.key;
    this.#follow();
    this.sync.start();
    return this;
  }

  async open(id) {
    if (!this.journal.find(id)) {
      const snapshot = await this.#request("/games/{game_id}", { path: { game_id: id } });
      await this.sync.download(snapshot);
    }
    this.show(this.journal.find(id));
  }

  /** Each choice picks one of the legal commands. */
  play(...choices) {
    const { copy } = this;
    let game = gameOf(copy);
    const commands = choices.map((choice) => {
      const table = visible(game.position);
      const others = [canDeal(table) && "deal", game.past && "undo", game.future && "redo"];
      const legal = [...others.filter(Boolean).map((type) => ({ type })), ...legalMoves(table)];
      const command = { ...legal[choice % legal.length], id: newCommandId(), elapsed_ms: 0 };
      game = act(game, command);
      return command;
    });
    const from = textOf(commandsAfter(copy.line, 0));
    const line = { number: copy.number, from, text: from + textOf(commands), mayBeLost: false };
    this.world.played.push(line);
    this.world.time += 10;
    this.sync.play(copy, commands);
    this.#unstored.push(line);
    assert.equal(textOf(commandsAfter(this.copy.line, 0)), line.text, "a move shows at once");
    return line.text;
  }

  takeHint() {
    const { copy } = this;
    this.journal.update(copy, { help: { hints: copy.help.hints + 1 } });
    this.sync.start();
  }

  close() {
    this.closed = true;
    this.device.tabs = this.device.tabs.filter((tab) => tab !== this);
    if (this.journal.failing) this.#loseUnstored();
  }

  /** Passes on what the server says of a game, if the socket is that game's. */
  tell(id, snapshot, command) {
    const { socket } = this;
    if (socket?.id !== id) return;
    this.#overSocket(socket, (fault) => {
      for (let times = fault === "repeated" ? 2 : 1; times; times--)
        if (this.copy?.id === id) this.sync.hear(this.copy, snapshot, { command, by: "me" });
    });
  }

  dropSocket() {
    this.socket?.onLost?.(null);
    this.socket = this.sync.socket = null;
  }

  connect() {
    const { copy, world } = this;
    this.dropSocket();
    if (!copy || !isOnServer(copy) || !this.device.online) return;
    const socket = {
      id: copy.id,
      relay: (sent) =>
        this.#relay(socket, sent.help ? { ...sent, commands: [] } : { commands: [sent] }),
    };
    this.socket = this.sync.socket = socket;
    if (world.server.games.has(copy.id)) this.tell(copy.id, world.server.snapshot(copy.id));
    else this.#overSocket(socket, () => this.copy && this.sync.check(this.copy));
  }

  #follow() {
    if (this.sync.waiting().length) this.sync.startLater();
    if (!this.journal.failing && !this.#writes) this.#unstored = [];
    if (this.copy?.id !== this.shownId) {
      this.shownId = this.copy?.id;
      this.connect();
    }
  }

  #loseUnstored() {
    for (const line of this.#unstored) line.mayBeLost = true;
  }

  #overSocket(socket, action) {
    this.world.queue(socket, (fault) => {
      if (this.socket !== socket || this.closed) return;
      if (fault === "lost") this.dropSocket();
      else action(fault);
    });
  }

  #relay(socket, batch) {
    return new Promise((resolve) => {
      socket.onLost = resolve;
      this.#overSocket(socket, () => {
        let version = null;
        try {
          version = this.world.server.store(socket.id, batch).version;
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
        }
        this.#overSocket(socket, () => resolve(version));
      });
    });
  }

  /** A request and its answer can each be lost, and a request can arrive again much later. */
  #request(route, parts) {
    const { world } = this;
    const serve = () => {
      try {
        return { answer: structuredClone(world.server.answer(route, parts)) };
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        return { error };
      }
    };
    const offline = { error: new ApiError("offline") };
    return new Promise((resolve, reject) =>
      world.queue({}, (fault) => {
        if (fault === "repeated") world.queue({}, serve);
        const outcome = fault === "lost" || !this.device.online ? offline : serve();
        world.queue({}, (faultOfAnswer) => {
          const { answer, error } = faultOfAnswer === "lost" ? offline : outcome;
          if (this.closed) return;
          if (error) reject(error);
          else resolve(answer);
        });
      }),
    );
  }

  /** As in IndexedDB, work is done in its order, and a write outlives the tab that began it. */
  #store() {
    const { device, world } = this;
    const write = (work) => {
      this.#writes += 1;
      return new Promise((resolve, reject) =>
        world.queue(device, (fault) => {
          const fails = device.full || fault === "lost";
          this.#writes -= 1;
          if (!fails) work();
          if (this.closed) return fails && this.#loseUnstored();
          if (fails) return reject(new Error("The storage is full"));
          for (const tab of device.tabs.filter((each) => each !== this))
            world.queue(tab, () => tab.closed || tab.journal.refresh());
          return resolve();
        }),
      );
    };
    return {
      append: (changes) =>
        write(() => {
          for (const change of structuredClone(changes))
            device.changes.set((device.lastNumber += 1), change);
        }),
      replace: (upTo, change) =>
        write(() => {
          const later = [...device.changes].filter(([number]) => number > upTo);
          device.changes = new Map([[upTo, structuredClone(change)], ...later]);
        }),
      read: (after) =>
        new Promise((resolve) =>
          world.queue(device, () => {
            if (!this.closed) resolve([...device.changes].filter(([number]) => number > after));
          }),
        ),
    };
  }
}
