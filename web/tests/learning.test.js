import assert from "node:assert/strict";
import { test } from "node:test";

import fc from "fast-check";

import { LESSONS, nextStep } from "../js/features/lessons/lessons.js";
import { PracticeGame } from "../js/game/practice-game.js";
import { missedChances } from "../js/rules/missed.js";
import { play } from "../js/rules/moves.js";
import { pointOf } from "../js/rules/points.js";
import { isGoalMet, playFaceUp } from "../js/rules/puzzles.js";
import { shortestLine } from "../js/rules/shortest.js";
import { legalMoves } from "../js/rules/table.js";

const { signal } = new AbortController();
const move = (from, to, count = 1) => ({ type: "move", from, to, count });

/** "2|9S 8S" is two cards on two face-down ones. Columns that are left out hold a buried king. */
function tableOf(...piles) {
  const columns = Array.from({ length: 10 }, (_, at) => {
    const [up, down = 0] = (piles[at] ?? "1|KC KC KC KC KC KC KC").split("|").reverse();
    return { down: Number(down), up: up.split(" ").filter(Boolean) };
  });
  return { columns, deals_left: 0, home: [] };
}

test("following the hints finishes every lesson, in two or three steps", () => {
  for (const lesson of LESSONS) {
    let [position, steps] = [lesson.start, 0];
    for (; !lesson.isDone(position); steps++) position = play(position, nextStep(lesson, position));
    assert.ok(steps === 2 || steps === 3, lesson.name);
  }
});

test("a run that is sent on to its next place costs one move, and sent back none", () => {
  const rules = { start: tableOf("6S 5S", "6H", "6D"), play: playFaceUp, show: (table) => table };
  const game = new PracticeGame(rules, signal);
  game.playAll([move(0, 1), move(1, 2)]);
  assert.deepEqual(game.steps, [move(0, 2)]);
  game.play(move(2, 0));
  assert.deepEqual([game.state.moves, game.state.columns], [0, rules.start.columns]);
});

test("each step's point is what it gains, and what it frees for later", () => {
  let table = tableOf("9H 5S", "6S", "2|8H 3D", "", "QS");
  const line = [move(0, 1), move(2, 3), move(2, 0)];
  const points = line.map((step, at) => {
    const { gain, freed, taker } = pointOf(table, line.slice(at));
    table = playFaceUp(table, step);
    return [gain, freed, taker];
  });
  assert.deepEqual(points, [
    ["join", "9H", "8H"],
    [null, "8H", null],
    ["turn", null, null],
  ]);
  assert.equal(pointOf(tableOf("9H 5S", ""), [move(0, 1), { type: "deal" }]).gain, "fill");
});

test("the search's bound never hides a shorter line", () => {
  const run = fc
    .tuple(fc.integer({ min: 0, max: 12 }), fc.integer({ min: 1, max: 8 }), fc.boolean())
    .map(([from, length, isRed]) =>
      [..."KQJT98765432A".slice(from, from + length)].map((rank) => rank + (isRed ? "H" : "S")),
    );
  // The spades of one set are cut into four runs, which lie among other runs.
  const cuts = fc.uniqueArray(fc.integer({ min: 1, max: 12 }), { minLength: 3, maxLength: 3 });
  const pile = fc.record({
    down: fc.nat(1),
    under: fc.option(run, { freq: 2 }),
    over: fc.option(run, { freq: 2 }),
  });
  const outcomes = new Set();

  function fewestMoves(start, kind, most) {
    let tables = [start];
    for (let moves = 1; moves <= most; moves++) {
      const after = tables.flatMap((t) => legalMoves(t).map((each) => playFaceUp(t, each)));
      if (after.some((table) => isGoalMet(kind, start, table))) return moves;
      tables = [...new Map(after.map((table) => [JSON.stringify(table), table])).values()];
    }
    return undefined;
  }
  const property = fc.property(
    cuts,
    fc.array(pile, { minLength: 4, maxLength: 4 }),
    fc.constantFrom("", "1|KC KC KC KC KC KC KC"),
    (places, piles, fifth) => {
      const ends = [0, ...places.sort((a, b) => a - b), 13];
      const texts = piles.map(({ down, under, over }, at) => {
        const piece = [..."KQJT98765432A".slice(ends[at], ends[at + 1])].map((r) => `${r}S`);
        return `${down}|${[...(under ?? []), ...piece, ...(over ?? [])].join(" ")}`;
      });
      fc.pre(!texts.some((text) => text.includes("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS")));
      const table = tableOf(...texts, fifth);
      for (const kind of ["turn", "empty", "set"]) {
        const found = shortestLine(table.columns, kind, 3)?.length;
        assert.equal(found, fewestMoves(table, kind, 3));
        outcomes.add(`${kind} ${found}`);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
  for (const kind of ["turn", "empty", "set"]) assert.ok(outcomes.has(`${kind} 3`), kind);
});

test("a chance is missed only if it was dealt over", async () => {
  const start = { ...tableOf("1|8S 4S", "1|KS KS 5S", "1|KS KS 9S"), deals_left: 1 };
  const dealt = tableOf();
  const missed = (tables) => missedChances(tables.length - 1, (step) => tables[step], signal);
  const goal = { kind: "turn", moves: 2 };
  assert.deepEqual(await missed([start, dealt]), [{ step: 0, columns: start.columns, goal }]);
  assert.deepEqual(await missed([start]), []);
  const turned = { ...tableOf("KS", "1|KS KS 5S 4S", "1|KS KS 9S 8S"), deals_left: 1 };
  assert.deepEqual(await missed([start, playFaceUp(start, move(0, 1)), turned, dealt]), []);
});
