import assert from "node:assert/strict";
import { test } from "node:test";

import {
  columnAt,
  columnSpots,
  columnSteps,
  dropColumn,
  fanSpots,
  homeSpot,
  measure,
  stockSpot,
} from "../js/board/layout.js";
import { randomInts } from "./support.js";

test("every card lies inside a table of any size, however long its column", () => {
  const random = randomInts(7);
  for (let round = 0; round < 3000; round++) {
    const [width, height] = [120 + random(3720), 100 + random(2060)];
    const frame = measure(width, height, {
      leftHanded: round % 2,
      largePrint: round % 3,
      numbered: round % 5,
    });
    const down = random(95);
    const [up, column, deals] = [1 + random(Math.min(70, 104 - down)), random(10), 1 + random(10)];
    const spots = [
      ...columnSpots(frame, column, down, up),
      ...fanSpots(frame, column, up),
      homeSpot(frame, 0),
      homeSpot(frame, 7),
      stockSpot(frame, 0, deals),
      stockSpot(frame, deals - 1, deals),
    ];
    for (const { x, y } of spots) {
      const inside =
        x >= 0 && y >= 0 && x + frame.cardWidth <= width && y + frame.cardHeight <= height;
      assert.ok(inside, `${x},${y} in ${width}x${height}, ${down} down and ${up} up`);
    }
  }
});

test("face-down cards tighten before face-up ones do", () => {
  const frame = measure(1280, 660);
  const roomy = columnSteps(frame, 5, 1);
  const steps = Array.from({ length: 40 }, (_, up) => columnSteps(frame, 5, up + 2));
  const tightest = steps.at(-1).downStep;
  assert.ok(tightest < roomy.downStep);
  assert.ok(
    steps.some(({ downStep, upStep }) => downStep < roomy.downStep && upStep > roomy.upStep - 1e-9),
  );
  for (const { downStep, upStep } of steps)
    if (upStep < roomy.upStep - 1e-9) assert.equal(downStep, tightest);
});

test("a fanned column shows every index in full, even on the smallest phone", () => {
  for (const frame of [measure(320, 460), measure(568, 276)]) {
    assert.ok(columnSteps(frame, 5, 40).cramped);
    const spots = fanSpots(frame, 9, 40);
    spots
      .slice(1)
      .forEach((spot, i) =>
        assert.ok(spot.x > spots[i].x || spot.y - spots[i].y >= Math.floor(frame.strip)),
      );
  }
});

test("a dropped card lands where it was aimed, or in the best legal column nearby", () => {
  const frame = measure(1000, 700);
  const at = (column) => frame.columnX[0] + column * frame.pitch;
  assert.equal(dropColumn(frame, at(5.2), 0, [6, 5]), 5);
  assert.equal(dropColumn(frame, at(5), 0, [6, 4]), 6);
  assert.equal(dropColumn(frame, at(4.6), 0, [6, 4]), 4);
  assert.equal(dropColumn(frame, at(5), 0, [8]), 5);
  assert.equal(dropColumn(frame, at(3.2), 3, [4]), 3);
});

test("for the left hand the stock and home change sides, and the columns stay", () => {
  for (const size of [
    [390, 740],
    [844, 340],
  ]) {
    const [right, left] = [measure(...size), measure(...size, { leftHanded: true })];
    assert.deepEqual(left.columnX, right.columnX);
    assert.ok(stockSpot(right, 4, 5).x > homeSpot(right, 7).x);
    assert.ok(stockSpot(left, 4, 5).x + left.cardWidth <= homeSpot(left, 7).x);
  }
});

test("the opening cards reach well down a tall phone, and their lanes to its foot", () => {
  const frame = measure(390, 740);
  assert.ok(columnSpots(frame, 0, 5, 1).at(-1).y + frame.cardHeight > 0.37 * frame.height);
  frame.columnX.forEach((x, column) => {
    assert.equal(columnAt(frame, { x, y: 735 }), column);
    assert.equal(columnAt(frame, { x: x + frame.cardWidth, y: 735 }), column);
    assert.equal(columnAt(frame, { x, y: frame.top - 1 }), null);
  });
});

test("on a tablet or a desktop the columns have the whole height", () => {
  for (const size of [
    [768, 910],
    [1024, 720],
    [1280, 745],
    [1920, 1020],
  ]) {
    const frame = measure(...size, { numbered: true });
    assert.ok(frame.top < frame.cardHeight / 3, `${size}`);
    assert.ok(frame.top >= frame.numberSize * 1.35);
  }
});

test("large print makes the index at least a third taller, on cards of the same size", () => {
  for (const size of [
    [320, 400],
    [390, 650],
    [768, 910],
    [1280, 745],
  ]) {
    const [plain, large] = [measure(...size), measure(...size, { largePrint: true })];
    assert.equal(large.cardWidth, plain.cardWidth);
    assert.ok(large.strip >= 1.33 * plain.strip);
  }
});
