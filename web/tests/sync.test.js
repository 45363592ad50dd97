// Sync's rules, one at a time, against the simulated server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { gameOf, unsent } from "../js/game/copy.js";
import { commandsAfter } from "../js/game/line.js";
import { fromOldCopy } from "../js/game/old-copies.js";
import { countPlayed, readTally, writeTally } from "../js/game/tally.js";
import { remember } from "../js/player/settings.js";
import { YOU } from "./sync/server.js";
import { textOf, World } from "./sync/world.js";

const HOUR = 3_600_000;
/** With cards in the stock and a move to undo, these choices are a deal and an undo. */
const [DEAL, UNDO] = [0, 1];

/** A tab on each device, both at a game of one command that the server has. */
async function twoDevices() {
  const world = new World();
  const [phone, laptop] = world.devices.map((device) => device.openTab());
  phone.deal().play(DEAL);
  await world.settle();
  await Promise.all([laptop.open(phone.copy.id), world.settle()]);
  return { world, phone, laptop, id: phone.copy.id };
}

const gamesOf = (world) => [...world.server.games.values()];
const linesOf = (world) => gamesOf(world).map(({ commands }) => textOf(commands));
const lineIn = (tab) => textOf(commandsAfter(tab.copy.line, 0));

async function reconnect(world, tab) {
  tab.device.online = true;
  await world.settle();
}

test("a move reaches the other device, and stores only itself", async () => {
  const { world, phone, laptop } = await twoDevices();
  const storedFor = async (choice) => {
    const before = phone.device.lastNumber;
    phone.play(choice);
    await world.settle();
    return JSON.stringify([...phone.device.changes].filter(([number]) => number > before)).length;
  };
  const early = await storedFor(DEAL);
  phone.play(...Array.from({ length: 300 }, (_, index) => (index % 2 ? DEAL : UNDO)));
  await world.settle();
  assert((await storedFor(DEAL)) < 1.2 * early);
  assert.deepEqual([lineIn(laptop), laptop.copy.sent], [lineIn(phone), 303]);
});

test("a lost answer doubles neither a game nor its moves", async () => {
  for (let lostStep = 0; lostStep < 24; lostStep++) {
    const world = new World();
    const line = world.devices[0].openTab().deal().play(DEAL, DEAL);
    for (let step = 0; step <= lostStep; step++)
      await world.step(0, step === lostStep ? "lost" : undefined);
    await world.settle();
    assert.deepEqual(linesOf(world), [line]);
  }
});

test("a hint that no command follows counts once, whichever step is lost", async () => {
  for (let lostStep = 0; lostStep < 6; lostStep++) {
    const { world, phone, id } = await twoDevices();
    phone.takeHint();
    for (let step = 0; step <= lostStep; step++)
      await world.step(0, step === lostStep ? "lost" : undefined);
    await world.settle();
    assert.deepEqual([world.server.games.get(id).hints, phone.copy.helpSent.hints], [1, 1]);
  }
});

test("offline games are sent in the order of play, and dated when played", async () => {
  const { world, phone, id } = await twoDevices();
  const [first, began, order] = [phone.copy, world.time, []];
  world.server.onCommand = (_, snapshot) => order.push(snapshot.id === id ? "first" : "again");
  phone.device.goOffline();
  world.time += HOUR;
  const again = phone.deal(first.number, { by: "restart", id }).copy;
  for (const copy of [again, first, again]) {
    phone.show(copy).play(DEAL);
    world.time += HOUR;
  }
  await reconnect(world, phone);
  const { createdAt, dates } = gamesOf(world)[1];
  const hours = [createdAt, ...dates].map((date) => Math.round((date - began) / HOUR));
  assert.deepEqual({ order, hours }, { order: ["again", "first", "again"], hours: [1, 1, 3] });
});

test("a line that another device overtook becomes a branch, with its hints", async () => {
  const { world, phone, laptop, id } = await twoDevices();
  phone.takeHint();
  await world.settle();
  phone.device.goOffline();
  const lines = [laptop.play(UNDO), phone.play(DEAL)];
  await world.flush();
  await reconnect(world, phone);
  const { branchOf, hints } = world.server.games.get(phone.copy.id);
  assert.deepEqual([linesOf(world), branchOf, hints, phone.copy.overtaken], [lines, id, 1, id]);
});

test("two offline tabs stay in step, and keep both lines if they move at once", async () => {
  const { world, phone } = await twoDevices();
  const second = phone.device.openTab();
  await world.settle();
  phone.device.goOffline();
  const line = second.show(phone.copy).play(DEAL);
  await world.flush();
  assert.equal(lineIn(phone), line);
  const lines = [phone.play(DEAL), second.play(UNDO)];
  await reconnect(world, phone);
  assert.deepEqual(linesOf(world).sort(), lines);
});

test("after a restore, the second device makes a lost game again under its id", async () => {
  const { world, phone, laptop, id } = await twoDevices();
  const line = laptop.play(DEAL);
  laptop.takeHint();
  await world.settle();
  world.restore(new Map());
  for (const tab of [laptop, phone]) {
    tab.sync.checkAgainst(world.server.history());
    await world.settle();
    const games = gamesOf(world).map((game) => [game.id, textOf(game.commands), game.hints]);
    assert.deepEqual(games, [[id, line, 1]]);
  }
});

test("a branch that a restore took with its source comes back as a branch", async () => {
  const { world, phone, laptop, id } = await twoDevices();
  phone.device.goOffline();
  const lines = [phone.play(DEAL), laptop.play(UNDO)];
  await world.flush();
  await reconnect(world, phone);
  world.restore(new Map());
  for (const tab of [phone, laptop]) {
    tab.sync.checkAgainst(world.server.history());
    await world.settle();
  }
  assert.deepEqual(linesOf(world), lines);
  assert.deepEqual(
    gamesOf(world).map((game) => game.branchOf ?? game.id),
    [id, id],
  );
});

test("a move heard during a comparison does not land on a line that a restore took", async () => {
  const { world, phone, laptop, id } = await twoDevices();
  const backup = new Map(world.server.games);
  laptop.device.goOffline();
  const lost = phone.play(DEAL);
  await world.settle();
  world.restore(backup);
  laptop.play(UNDO);
  await reconnect(world, laptop);

  phone.sync.hear(phone.copy, world.server.snapshot(id));
  await world.step();
  const command = { type: "redo", id: "redo" };
  phone.sync.hear(phone.copy, world.server.store(id, { commands: [command] }), { command });
  assert.equal(lineIn(phone), lost);
  await world.settle();
  assert.equal(linesOf(world)[1], lost);
});

test("a hint is sent again if a restore took it and left the moves", async () => {
  const { world, phone, id } = await twoDevices();
  const backup = new Map(world.server.games);
  phone.takeHint();
  await world.settle();
  world.restore(backup);
  phone.sync.checkAgainst(world.server.history());
  await world.settle();
  assert.equal(world.server.games.get(id).hints, 1);
});

test("the solver's help in an older copy outlasts a server that has forgotten it", async () => {
  const { world, phone, id } = await twoDevices();
  const tab = new World().devices[0].openTab();
  tab.journal.add({ ...phone.copy, assisted: true });
  tab.sync.hear(tab.journal.find(id), world.server.snapshot(id));
  assert(tab.journal.find(id).help.solver);
});

test("a game is not counted for a player who has signed in since it was opened", async (t) => {
  const { phone } = await twoDevices();
  const stored = new Map();
  const localStorage = {
    getItem: (name) => stored.get(name),
    setItem: (name, value) => stored.set(name, value),
  };
  globalThis.window = { localStorage };
  t.after(() => delete globalThis.window);
  const playedAs = (player) => {
    remember("player", { id: player });
    writeTally({ player, stats: { 1: { played: 0 } }, open: {} });
    countPlayed(phone.copy);
    return readTally().stats[1].played;
  };
  assert.deepEqual([playedAs("me"), playedAs("another")], [1, 0]);
});

test("a refused command is taken back with those after it, and the reason is kept", async () => {
  const { world, phone } = await twoDevices();
  world.server.maxCommands = 2;
  phone.play(DEAL, DEAL, DEAL);
  await world.settle();
  assert.deepEqual([phone.copy.line.length, phone.copy.sent], [2, 2]);
  assert.equal(phone.sync.refusals.get(phone.key), "too_large");
});

test("moves that full storage refused are stored once there is room", async () => {
  const { world, phone } = await twoDevices();
  phone.device.goOffline();
  phone.device.full = true;
  phone.play(DEAL);
  await world.flush();
  const line = phone.play(DEAL);
  assert(phone.journal.failing);
  phone.device.full = false;
  world.wait();
  await world.flush();
  assert(!phone.journal.failing);
  phone.close();
  const next = phone.device.openTab();
  await world.flush();
  assert.equal(lineIn(next.show(next.journal.own()[0])), line);
});

test("a copy with a move that a tab has not heard of is not forgotten", async () => {
  const { world, phone } = await twoDevices();
  const second = phone.device.openTab();
  await world.settle();
  phone.device.goOffline();
  phone.play(DEAL);
  second.journal.record({ type: "forget", key: phone.key, evenUnsent: false });
  await world.flush();
  await Promise.all([second.journal.compact(), world.flush()]);
  assert.deepEqual([phone.device.changes.size, second.journal.own().map(unsent)], [1, [1]]);
});

test("the second release's copies open, and their unsent moves are sent", async () => {
  const fixture = new URL("../../tests/fixtures/browser-v2.json", import.meta.url);
  const old = JSON.parse(readFileSync(fixture)).indexedDB["spider.games"].games;
  const world = new World();
  const tab = world.devices[0].openTab();
  const { id, number, commands, sent } = old[0];
  world.server.answer("/games", { key: `${id}.${id}.signed`, body: { number } });
  world.server.store(id, { commands: commands.slice(0, sent) });
  // A page that closes halfway leaves them to be moved again.
  for (const each of [...old, ...old]) tab.journal.add({ ...fromOldCopy(each), you: YOU });
  assert.deepEqual(
    tab.journal.own().map((copy) => gameOf(copy).moves),
    [3, 1, 2],
  );
  await world.settle();
  assert.deepEqual(
    gamesOf(world).map((game) => [textOf(game.commands), game.hints]),
    old.map((each) => [textOf(each.commands), each.hints]),
  );
});
