import assert from "node:assert/strict";
import { test } from "node:test";

import { RANKS } from "../js/rules/cards.js";
import { searchForLongMove } from "../js/rules/long-move.js";
import { play, visible } from "../js/rules/moves.js";
import { legalMoves } from "../js/rules/table.js";
import { positionOf, randomInts } from "./support.js";

function find(position, move) {
  const steps = searchForLongMove(visible(position).columns, move);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** A sequence in column 0, a place for it in column 1, and any mix of spare places, all shuffled. */
function randomCase(random, longest, mostEmpty) {
  const card = (rank) => RANKS[rank] + "SSHD"[random(4)];
  const count = 2 + random(longest - 1);
  const head = count - 1 + random(14 - count);
  const cards = Array.from({ length: count }, (_, i) => card(head - i));
  const empty = random(mostEmpty + 1);
  const texts = [
    `${["", "?", card(random(13)), `? ${card(random(13))}`][random(4)]} ${cards.join(" ")}`,
    head === 12 || random(3) === 0 ? "" : `? ${card(head + 1)}`,
    ...Array.from({ length: 8 }, (_, i) => (i < empty ? "" : `? ${card(random(2) && random(13))}`)),
  ];
  const order = texts.map((_, at) => [random(1000), at]).sort((a, b) => a[0] - b[0]);
  const [from, to] = [0, 1].map((wanted) => order.findIndex(([, at]) => at === wanted));
  const position = positionOf(order.map(([, at]) => texts[at]).join(","));
  return { position, move: { from, to, count }, cards, empty };
}

/** The number of cards in each column that do not belong to the sequence. */
const baseSizes = (position, { from, count }) =>
  sizes(position).map((size, at) => size - (at === from ? count : 0));
const sizes = ({ columns }) => columns.map(({ down, up }) => down.length + up.length);

/** The fewest moves, by trying every legal move of the sequence's cards. */
function fewestByTheRules(start, move) {
  const bases = baseSizes(start, move);
  const wasFaceDown = start.columns[move.from].down.length === bases[move.from] && bases[move.from];
  const seen = new Map([["", [start, 0]]]);
  for (const [position, moves] of seen.values()) {
    const extra = sizes(position).map((size, at) => size - bases[at]);
    if (extra[move.to] === move.count) return moves;
    for (const step of legalMoves(visible(position))) {
      const usesTurnedCard = step.to === move.from && wasFaceDown && !extra[move.from];
      if (step.count > extra[step.from] || usesTurnedCard) continue;
      const after = play(position, step);
      const key = after.columns.map(({ up }) => up).join("|");
      if (!after.home.length && !seen.has(key)) seen.set(key, [after, moves + 1]);
    }
  }
  return null;
}

test("a long move is legal moves of that sequence alone, and empty columns always suffice", () => {
  const random = randomInts(5);
  let found = 0;
  for (let round = 0; round < 600; round++) {
    const { position, move, cards, empty } = randomCase(random, round % 60 ? 8 : 13, 4);
    const moves = find(position, move);
    const runs = cards.filter((card, i) => card[1] !== cards[i - 1]?.[1]).length;
    // Each empty column doubles the number of runs that can be carried.
    if (runs <= 2 ** empty) assert.ok(moves, JSON.stringify({ position, move }));
    if (!moves) continue;
    found += 1;
    const bases = baseSizes(position, move);
    const end = moves.reduce((before, step) => {
      assert.ok(step.count <= sizes(before)[step.from] - bases[step.from]);
      return play(before, step);
    }, position);
    const whole = ({ columns }) => columns.map(({ down, up }) => [...down, ...up]);
    const expected = whole(position);
    expected[move.to].push(...expected[move.from].splice(-move.count));
    assert.deepEqual(whole(end), expected);
  }
  assert.ok(found > 300 && found < 580, `${found}`);
});

test("no shorter way exists, and none is missed", () => {
  const random = randomInts(11);
  for (let round = 0; round < 150; round++) {
    const { position, move } = randomCase(random, 5, 2);
    const expected = fewestByTheRules(position, move);
    assert.equal(
      find(position, move)?.length ?? null,
      expected,
      JSON.stringify({ position, move }),
    );
  }
});

test("a free parent serves as well as an empty column", () => {
  const position = positionOf("? 9S 8H 7H, ? TD, ? 9C, ? AS, ? AS, ? AH, ? AH, ? AD, ? AD, ? AC");
  assert.deepEqual(
    find(position, { from: 0, to: 1, count: 3 }).map(({ from, to, count }) => [from, to, count]),
    [
      [0, 2, 2],
      [0, 1, 1],
      [2, 1, 2],
    ],
  );
});

test("a long search pauses often, so that the page can draw", () => {
  const sequence = "QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH";
  const { columns } = visible(positionOf(`? ${sequence}, ? KD,,,,, ? 9C, ? 7C, ? 5C, ? 3C`));
  const pauses = [...searchForLongMove(columns, { from: 0, to: 1, count: 12 })];
  assert.ok(pauses.length > 100, `${pauses.length}`);
});

test("a parent is not used if that would collect a set on the way", () => {
  const rest = "? 4D, KS QS JS TS 9S 8S 7S 6S 5S 4S 3S, ? KH, ? KH, ? KD, ? KD, ? KC, ? KC, ? KS";
  const move = { from: 0, to: 1, count: 3 };
  assert.equal(find(positionOf(`? 3H 2S AS, ${rest}`), move), null);
  assert.equal(find(positionOf(`? 3H 2D AD, ${rest}`), move).length, 3);
});

test("cards out of order, or a place that does not fit, have no long move", () => {
  const position = positionOf("? 9S 7H, ? TD, ? 9S 8H, ? 5D,,,,,,");
  assert.equal(find(position, { from: 0, to: 1, count: 2 }), null);
  assert.equal(find(position, { from: 2, to: 3, count: 2 }), null);
});
