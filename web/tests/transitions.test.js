import assert from "node:assert/strict";
import { test } from "node:test";

import { applyPatch, extendLine, forecast } from "../js/game/transitions.js";

const table = (...piles) => ({
  columns: Array.from({ length: 10 }, (_, i) => piles[i] ?? { down: 0, up: ["KH"] }),
  deals_left: 1,
  moves: 0,
});
const move = (from, to, count = 1) => ({ type: "move", from, to, count });

test("a card that has yet to turn is neither a parent nor an empty column", () => {
  const before = table({ down: 2, up: ["8S"] }, { down: 0, up: ["9S"] });
  const { state, sure } = forecast(before, move(0, 1), []);
  assert.deepEqual(state.columns.slice(0, 2), [
    { down: 2, up: [] },
    { down: 0, up: ["9S", "8S"] },
  ]);
  assert.ok(sure);
  assert.deepEqual(state.targets.flat(2), []);
  assert.deepEqual(before.columns[0].up, ["8S"]);
});

test("a deal and a finished set leave the next input waiting", () => {
  const dealt = forecast(table(), { type: "deal" }, []);
  assert.deepEqual(
    [dealt.sure, dealt.state.deals_left, dealt.state.columns[0].up],
    [false, 0, ["KH", null]],
  );
  const nearly = table(
    { down: 0, up: [..."KQJT98765432"].map((rank) => `${rank}S`) },
    { down: 0, up: ["AS"] },
  );
  assert.equal(forecast(nearly, move(1, 0), []).sure, false);
});

test("undo and redo walk the states seen, and a new move cuts off the rest", () => {
  const line = [];
  const start = table({ down: 0, up: ["QS"] });
  const moved = forecast(start, move(0, 1), line).state;
  extendLine(line, start);
  extendLine(line, moved, move(0, 1));
  extendLine(line, { ...moved, moves: 2 }, move(1, 2));
  assert.deepEqual(forecast(moved, { type: "undo" }, line).state.columns, start.columns);
  assert.deepEqual(forecast(start, { type: "redo" }, line).state.columns, moved.columns);
  extendLine(line, moved, move(0, 1));
  assert.deepEqual(forecast(moved, { type: "redo" }, line), { state: moved, sure: false });
});

test("a patch gives a new state and leaves the old one alone", () => {
  const before = { home: ["S"], clock: { since: 1 }, "a/b": 1 };
  const after = applyPatch(before, [
    { op: "add", path: "/home/-", value: "H" },
    { op: "remove", path: "/home/0" },
    { op: "replace", path: "/clock/since", value: null },
    { op: "remove", path: "/a~1b" },
  ]);
  assert.deepEqual(after, { home: ["H"], clock: { since: null } });
  assert.deepEqual(before, { home: ["S"], clock: { since: 1 }, "a/b": 1 });
  assert.throws(() => applyPatch(before, [{ op: "copy", path: "/home" }]), /copy/);
});
