// Random histories of two devices with two tabs each. `SYNC_SEED` and `SYNC_RUNS` try others, and
// `SYNC_SHRINK=1` cuts a failing one down, which takes a minute.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import fc from "fast-check";

import { unsent } from "../js/game/copy.js";
import { commandsAfter } from "../js/game/line.js";
import { textOf, World } from "./sync/world.js";

const pick = (items, choice) => items[choice % items.length];

/** What can happen, with how often. Each is given the world, one of its tabs, and a number. */
const ACTIONS = {
  step: [40, (world, _, n) => world.step(n)],
  flush: [3, (world) => world.flush()],
  lose: [4, (world, _, n) => world.step(n, "lost")],
  repeat: [3, (world, _, n) => world.step(n, "repeated")],
  wait: [4, (world) => world.wait()],
  play: [16, (_, tab, n) => tab.copy && tab.play(n)],
  playSeveral: [2, (_, tab, n) => tab.copy && tab.play(n, n >> 2, n >> 4)],
  hint: [1, (_, tab) => tab.copy && tab.takeHint()],
  deal: [1, (_, tab) => tab.deal()],
  showHeld: [2, (_, tab, n) => tab.show(pick(tab.journal.own(), n))],
  openAny: [3, (world, tab, n) => void openAny(world, tab, n)],
  reconnect: [2, (_, tab) => tab.connect()],
  offline: [2, (_, tab) => tab.device.goOffline()],
  online: [3, (_, tab) => (tab.device.online = true)],
  fillStorage: [1, (_, tab) => (tab.device.full = true)],
  freeStorage: [2, (_, tab) => (tab.device.full = false)],
  compact: [1, (_, tab) => void tab.journal.compact()],
  closeTab: [2, (_, tab) => (tab.close(), tab.device.openTab())],
  backUp: [1, (world) => (world.backup = new Map(world.server.games))],
  restore: [1, (world) => (world.restore(world.backup), (world.restored = true))],
};

function openAny(world, tab, choice) {
  const id = pick([...world.server.games.keys()], choice);
  if (id) tab.open(id).catch(() => {});
}

const history = fc.array(
  fc.tuple(
    fc.mapToConstant(
      ...Object.entries(ACTIONS).map(([name, [weight]]) => ({ num: weight, build: () => name })),
    ),
    fc.nat(3),
    fc.nat(255),
  ),
  { maxLength: 250, size: "max" },
);

/** All four tabs begin at one game, since that is where they can get in each other's way. */
async function beginWorld() {
  const world = new World();
  for (const device of [...world.devices, ...world.devices]) device.openTab();
  world.backup = new Map();
  const [first, ...others] = world.tabs();
  first.deal().play(0);
  await world.settle();
  for (const tab of others) await Promise.all([tab.open(first.copy.id), world.settle()]);
  return world;
}

/** The faults end, and in time the player opens each game. */
async function recover(world) {
  for (const device of world.devices) Object.assign(device, { online: true, full: false });
  await world.settle();
  for (const tab of world.tabs())
    assert.deepEqual(tab.journal.own().filter(unsent), [], "every move is sent unasked");
  for (const tab of [...world.tabs(), ...world.tabs()]) {
    for (const copy of tab.journal.own()) tab.sync.check(copy);
    await world.settle();
  }
}

function checkOutcome(world) {
  const games = [...world.server.games.values()];
  for (const number of world.server.idsOfDeal.keys()) {
    const ofDeal = games.filter((game) => game.number === number);
    const stored = ofDeal.map(({ commands }) => textOf(commands));
    const played = world.played.filter((line) => line.number === number);
    const isStored = ({ text }) => stored.some((line) => line.startsWith(text));
    const isPlayed = (line) => !line || played.some(({ text }) => text.startsWith(line));
    const lost = played.filter((line) => !line.mayBeLost && !isStored(line));
    assert.deepEqual(lost, [], "no move is lost");
    assert(stored.every(isPlayed), "no move is doubled, or lands on another position");

    // A deal has one game, and one more at most for each time that a player left its line.
    const partings = played.filter(({ from }, index) =>
      played.slice(0, index).some(({ text }) => text.startsWith(from) && text !== from),
    );
    assert(world.server.idsOfDeal.get(number).size <= 1 + partings.length, "no game is doubled");
    const counted = new Set(ofDeal.map(({ id, branchOf }) => branchOf ?? id));
    assert(counted.size === 1 || (world.restored && !counted.size), "a deal counts once");
    if (world.restored) continue;
    assert.equal(new Set(stored).size, stored.length, "no line is stored as two games");
  }
  for (const { number, mayBeLost } of world.played)
    assert(mayBeLost || world.server.idsOfDeal.has(number), "no game is lost");
  for (const copy of world.tabs().flatMap((tab) => tab.journal.own())) {
    const game = world.server.games.get(copy.id);
    assert.equal(textOf(commandsAfter(copy.line, 0)), textOf(game?.commands ?? []), "tabs agree");
    assert((game?.hints ?? Infinity) >= copy.help.hints, "no hint is forgotten");
  }
}

test("no move is lost or doubled, and no game is doubled", async () => {
  const { SYNC_SEED = 22, SYNC_RUNS = 100, SYNC_SHRINK } = process.env;
  await fc.assert(
    fc.asyncProperty(history, async (actions) => {
      const world = await beginWorld();
      for (const [name, tab, number] of actions) {
        await ACTIONS[name][1](world, pick(world.tabs(), tab), number);
        await setImmediate();
      }
      await recover(world);
      checkOutcome(world);
    }),
    {
      seed: Number(SYNC_SEED),
      numRuns: Number(SYNC_RUNS),
      endOnFailure: !SYNC_SHRINK,
      includeErrorInReport: true,
    },
  );
});
