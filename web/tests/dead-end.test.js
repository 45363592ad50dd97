import assert from "node:assert/strict";
import { test } from "node:test";

import { searchForDeadEnd } from "../js/rules/dead-end.js";
import { play, visible } from "../js/rules/moves.js";
import { legalMoves } from "../js/rules/table.js";
import { cases, positionOf, randomInts } from "./support.js";

const DEAD_ENDS = cases("dead-ends").cases;

const faceDown = ({ columns }) => columns.reduce((cards, { down }) => cards + down.length, 0);

/** Plays every legal move by the ordinary rules. Null if there are too many tables to tell. */
function isDeadByTheRules(start, mostTables) {
  const keyOf = ({ columns }) => `${columns.map(({ down, up }) => `${!down.length}${up}`).sort()}`;
  const seen = new Map([[keyOf(start), start]]);
  for (const position of seen.values()) {
    if (seen.size > mostTables) return null;
    for (const move of legalMoves(visible(position))) {
      const after = play(position, move);
      if (faceDown(after) < faceDown(start) || after.home.length > start.home.length) return false;
      if (!seen.has(keyOf(after))) seen.set(keyOf(after), after);
    }
  }
  return true;
}

test("each recorded dead end is proven, by visiting every table that it leads to", () => {
  assert.equal(DEAD_ENDS.length, 10);
  for (const { position, tables } of DEAD_ENDS)
    assert.deepEqual(searchForDeadEnd(visible(position)), { isDead: true, tables });
});

test("the verdict is that of an exhaustive search by the ordinary rules", () => {
  const random = randomInts(23);
  const verdicts = { true: 0, false: 0, null: 0 };
  for (let round = 0; round < 400; round++) {
    // A dead end with a few cards exchanged is as likely to have a long way out as none.
    const position = structuredClone(DEAD_ENDS[random(DEAD_ENDS.length)].position);
    for (let swaps = 1 + random(3); swaps > 0; swaps--) {
      const [one, other] = [0, 1].map(() => position.columns[random(10)].up);
      const [i, j] = [one, other].map((up) => Math.max(0, up.length - 1 - random(4)));
      if (one.length && other.length) [one[i], other[j]] = [other[j], one[i]];
    }
    const expected = isDeadByTheRules(position, 250);
    verdicts[expected] += 1;
    if (expected !== null)
      assert.equal(searchForDeadEnd(visible(position)).isDead, expected, JSON.stringify(position));
  }
  assert.ok(verdicts.true > 40 && verdicts.false > 40, JSON.stringify(verdicts));
});

test("a set that can be collected is a way out", () => {
  const rest = "KH, KH, KD, KD, KC, KC, ? KS, ? AH";
  const isDead = (tail) =>
    searchForDeadEnd(visible(positionOf(`KS QS JS TS 9S 8S 7S 6S 5S 4S, ${tail}, ${rest}`))).isDead;
  assert.equal(isDead("? 9D 3S 2S AS"), false);
  assert.equal(isDead("? 9D 3H 2H AH"), true);
});

test("nothing is claimed without proof", () => {
  const { position, tables } = DEAD_ENDS[0];
  const table = visible(position);
  const hidden = table.columns.map(({ down, up }) => ({ down, up: up.map(() => null) }));
  assert.equal(searchForDeadEnd(table, tables - 1).isDead, false);
  assert.equal(searchForDeadEnd({ ...table, deals_left: 1 }).isDead, false);
  assert.equal(searchForDeadEnd({ ...table, columns: hidden }).isDead, false);
});
