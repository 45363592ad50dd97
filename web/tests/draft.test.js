import assert from "node:assert/strict";
import { test } from "node:test";

import {
  canGoHome,
  emptyDraft,
  flawOf,
  isDraft,
  textOf,
  unlikelyColumn,
  withCard,
  withDeals,
  withFaceDown,
} from "../js/features/files/draft.js";

const lay = (draft, column, cards) =>
  cards.split(" ").reduce((each, card, i) => withCard(each, column, i, card), draft);
const lastSet = { ...emptyDraft(1), home: [..."SSSSSSS"] };
const text = (draft) =>
  textOf(draft, { suits: "suits", stock: "stock", home: "home" }, (card) => card).split("\n");

test("only a whole and possible table has no flaw", () => {
  const ten = lay(lastSet, 0, "KS QS JS TS 9S 8S 7S 6S 5S 4S");
  assert.deepEqual(flawOf(ten), { cause: "tooFew", count: 3 });
  assert.deepEqual(flawOf(withDeals(ten, 1)), { cause: "tooMany", count: 7 });
  assert.deepEqual(flawOf(withFaceDown(ten, 4, 3)), { cause: "bare", column: 4 });
  assert.deepEqual(flawOf(lay(ten, 1, "4S")), { cause: "surplus", card: "4S" });
  assert.deepEqual(flawOf(lay(ten, 1, "AH")), { cause: "surplus", card: "AH" });
  const set = lay(lastSet, 2, "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS");
  assert.deepEqual(flawOf(set), { cause: "finishedSet", column: 2 });
  assert.equal(flawOf(withFaceDown(ten, 0, 3)), null);
});

test("a set goes home only while its cards are left, and never the last", () => {
  const draft = lay({ ...emptyDraft(4), home: ["H"] }, 0, "5H");
  assert.deepEqual([canGoHome(draft, "H"), canGoHome(draft, "S")], [false, true]);
  assert.equal(canGoHome(lastSet, "S"), false);
});

test("a column that was entered backwards is noticed", () => {
  const draft = withDeals(emptyDraft(1), 4);
  assert.equal(unlikelyColumn(lay(draft, 3, "9S 8S 7S KS")), -1);
  assert.equal(unlikelyColumn(lay(draft, 3, "KS 7S 8S 9S")), 3);
});

test("the text keeps known hidden cards, and says so if every card is face up", () => {
  const open = lay(emptyDraft(1), 0, "2S 9S");
  assert.deepEqual(text(open).slice(1, 3), ["1: | 2S 9S", "2: -"]);
  open.columns[0].down = ["KS", null];
  assert.equal(text(withFaceDown(open, 0, 3))[1], "1: KS ? ? | 2S 9S");
  open.stock = [Array(10).fill("3S")];
  assert.deepEqual(text(withDeals(open, 2)).slice(11, 13), [
    "stock: ?x10",
    `stock:${" 3S".repeat(10)}`,
  ]);
});

test("whatever else the browser's storage holds is no draft", () => {
  const draft = withFaceDown(lay(emptyDraft(2), 0, "TH"), 0, 2);
  assert.ok(isDraft(draft));
  for (const other of [null, 7, {}, { ...draft, stock: [7] }, lay(draft, 1, "ZZ")])
    assert.ok(!isDraft(other));
});
