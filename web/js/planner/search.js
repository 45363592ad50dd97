// A best-first search of the face-up cards for the most valuable goal: cards to turn, or a deal.
//
// Following its first moves cannot loop, as long as the moves tried, their cost, untidiness, a
// goal's value and the order of ties depend on nothing but the position at hand. The server's
// `search.py` gives the argument.

import {
  ABOVE_LOW_BITS,
  FACE_DOWN,
  keyOf,
  loadTable,
  move,
  scramble,
  untidinessOf,
} from "./columns.js";
import { clear, dequeue, enqueue, find } from "./frontier.js";
import {
  ACE,
  COLUMNS,
  columns,
  EMPTY,
  KING,
  memory,
  MOST_COLUMNS,
  nodes,
  rowOf,
  rows,
  SPARE_ROW,
} from "./memory.js";
import { forgetLastTable, ONE, valueOf } from "./value.js";

export const NO_GOAL = 0;
const TURN = 1;
export const DEAL = 2;
export const COLLECT = 3;
const WIN = 4;
/** Other moves are `source << 8 | target << 4 | count`. */
export const NO_MOVE = 0;

// A move costs less once a card is uncovered: it can still be dropped when that card has been seen.
// So of two lines to one goal, the search takes the one that looks at a card sooner.
const MOVE_COST = 2;
const BLIND_MOVE_COST = 3;
/** What a goal must gain in value for each unit of cost. */
const PRICE = ONE / 512;
const CERTAIN = 2 ** 40;
const START = 0;

/** For each rank, a bit for each column with it on top. */
const showing = new Int32Array(16);
/** By suit, a bit for the lowest rank of each column's top run, and one for its highest. */
const topCards = new Int32Array(4);
const runHeads = new Int32Array(4);

/** @param {number} bits */
const lowestBit = (bits) => 31 - Math.clz32(bits & -bits);

/** @param {number} source @param {number} target @param {number} count */
export const codeOf = (source, target, count) => (source << 8) | (target << 4) | count;

/** @param {number} row @param {number} code */
export const makeMove = (row, code) => move(row, code >> 8, (code >> 4) & 15, code & 15);

/** @param {number} source @param {number} target */
export function copyRow(source, target) {
  for (let place = 0; place < COLUMNS; place++) rows[target + place] = rows[source + place];
}

/** @param {number} row */
function keyOfRow(row) {
  let key = 0;
  for (let place = 0; place < COLUMNS; place++) key += columns.key[rows[row + place]];
  return key;
}

/**
 * Queues the position after a move. Its columns are not built until it leaves the queue.
 * @param {number} parent @param {number} source @param {number} target @param {number} count
 */
function reach(parent, source, target, count) {
  const run = rows[rowOf(parent) + source];
  const suit = columns.suit[run];
  const low = columns.low[run];
  let under = rows[rowOf(parent) + target];
  let key = nodes.key[parent] - columns.key[run] - columns.key[under];
  let untidiness = nodes.untidiness[parent] - columns.untidiness[run] - columns.untidiness[under];

  let head = low + count - 1;
  if (head === columns.high[run]) {
    key += columns.key[columns.under[run]];
    untidiness += columns.untidiness[columns.under[run]];
  } else {
    key += keyOf(columns.under[run], suit, columns.high[run], head + 1);
    untidiness += columns.untidiness[run];
  }
  if (columns.low[under] === head + 1 && columns.suit[under] === suit) {
    head = columns.high[under];
    under = columns.under[under];
  }
  if (head === KING && low === ACE) {
    key += columns.key[under];
    untidiness += columns.untidiness[under];
  } else {
    key += keyOf(under, suit, head, low);
    untidiness += untidinessOf(under, head);
  }

  const code = codeOf(source, target, count);
  const child = find(key, parent, code);
  const cost = nodes.cost[parent] + (memory.isTurning ? MOVE_COST : BLIND_MOVE_COST);
  if (cost >= nodes.cost[child]) return;
  nodes.cost[child] = cost;
  nodes.untidiness[child] = untidiness;
  nodes.first[child] = nodes.first[parent] === NO_MOVE ? code : nodes.first[parent];
  nodes.via[child] = parent;
  nodes.viaMove[child] = code;
  enqueue(child);
}

/** @param {number} index */
function expand(index) {
  const row = rowOf(index);
  for (let rank = 0; rank < showing.length; rank++) showing[rank] = 0;
  for (let suit = 0; suit < 4; suit++) topCards[suit] = runHeads[suit] = 0;
  let empty = -1;
  memory.isTurning = false;
  for (let place = COLUMNS - 1; place >= 0; place--) {
    const run = rows[row + place];
    showing[columns.low[run]] |= 1 << place;
    topCards[columns.suit[run]] |= 1 << columns.low[run];
    runHeads[columns.suit[run]] |= 1 << columns.high[run];
    if (run === EMPTY) empty = place;
    else if (columns.low[run] === FACE_DOWN) memory.isTurning = true;
  }
  let sources = ~showing[FACE_DOWN] & ((1 << COLUMNS) - 1);
  if (index === START) sources &= ~memory.ruledOut;

  // Leaving a parent for one of the run's own suit costs nothing, so nothing else is tried first.
  let freeJoins = 0;
  for (let place = 0; place < COLUMNS; place++) {
    const run = rows[row + place];
    const parent = columns.high[run] + 1;
    if (columns.low[columns.under[run]] === parent)
      freeJoins |= ((topCards[columns.suit[run]] >> parent) & 1) << place;
  }
  const onlyJoins = (freeJoins & sources) !== 0 && !memory.everyMove;
  if (onlyJoins) sources &= freeJoins;

  for (; sources; sources &= sources - 1) {
    const source = lowestBit(sources);
    const run = rows[row + source];
    const under = columns.under[run];
    const high = columns.high[run];
    const low = columns.low[run];
    const length = high - low + 1;
    const onParent = columns.low[under] === high + 1;
    // Swapping one parent for another multiplies the positions, so it needs a purpose: to let
    // the old parent move, or take a run of its own suit.
    const maySwap =
      !onlyJoins &&
      (empty >= 0 ||
        showing[columns.high[under] + 1] !== 0 ||
        ((runHeads[columns.suit[under]] >> high) & 1) !== 0);
    let targets = 0;
    for (let rank = low + 1; rank <= high + 1; rank++) targets |= showing[rank];
    for (; targets; targets &= targets - 1) {
      const target = lowestBit(targets);
      const base = rows[row + target];
      const count = columns.low[base] - low;
      const inSuit = columns.suit[base] === columns.suit[run];
      const worthTrying =
        count === length ? inSuit || !onParent || maySwap : inSuit && columns.high[base] > high;
      if (worthTrying || memory.everyMove) reach(index, source, target, count);
    }
    if (empty >= 0 && !onlyJoins)
      for (let count = memory.everyMove ? 1 : length; count <= length; count++)
        if (count < columns.size[run]) reach(index, source, empty, count);
  }
}

/** A fair way to fill one empty column. The search finds the better ones. @param {number} row */
function fillingMove(row) {
  let bestPriority = -1;
  let best = NO_MOVE;
  let target = 0;
  while (rows[row + target] !== EMPTY) target += 1;
  for (let source = 0; source < COLUMNS; source++) {
    const run = rows[row + source];
    if (columns.size[run] < 2) continue;
    const high = columns.high[run];
    const under = columns.under[run];
    const length = under === EMPTY ? 1 : high - columns.low[run] + 1;
    const kind = under === EMPTY ? 0 : columns.low[under] === high + 1 ? 1 : 2;
    const priority = (kind * 16 + high) * ABOVE_LOW_BITS + (columns.key[run] >>> 0);
    if (priority > bestPriority) {
      bestPriority = priority;
      best = codeOf(source, target, length);
    }
  }
  return best;
}

/** @param {number} row */
function sizeOf(row) {
  let size = 0;
  for (let place = 0; place < COLUMNS; place++) size += columns.size[rows[row + place]];
  return size;
}

/** Whether a face-down card is uncovered. @param {number} row */
function isTurning(row) {
  for (let place = 0; place < COLUMNS; place++) {
    const column = rows[row + place];
    if (column !== EMPTY && columns.low[column] === FACE_DOWN) return true;
  }
  return false;
}

/** The next move that makes a position ready for a deal, if it needs one. @param {number} row */
export function nextFillingMove(row) {
  if (!memory.dealsLeft || isTurning(row)) return NO_MOVE;
  for (let place = 0; place < COLUMNS; place++)
    if (rows[row + place] === EMPTY) return sizeOf(row) >= COLUMNS ? fillingMove(row) : NO_MOVE;
  return NO_MOVE;
}

/** Keeps a position if it is the best goal yet. @param {number} index */
function consider(index) {
  const row = SPARE_ROW;
  let first = nodes.first[index];
  let cost = nodes.cost[index];
  copyRow(rowOf(index), row);
  for (let code; (code = nextFillingMove(row)) !== NO_MOVE; cost += MOVE_COST) {
    makeMove(row, code);
    if (first === NO_MOVE) first = code;
  }
  if ((memory.ruledOut >> (first === NO_MOVE ? COLUMNS : first >> 8)) & 1) return;

  let goal = isTurning(row) ? TURN : DEAL;
  let value;
  if (goal === TURN || memory.dealsLeft) {
    value = valueOf(row);
    if (memory.blur) value += scramble(keyOfRow(row)) % memory.blur;
  } else {
    const size = sizeOf(row);
    if (size > 0 && size >= memory.startSize) return;
    goal = size === 0 ? WIN : COLLECT;
    value = size === 0 ? CERTAIN : -CERTAIN - nodes.untidiness[index] * ONE;
  }

  const worth = value - cost * PRICE;
  if (memory.goal !== NO_GOAL && worth <= memory.worth) return;
  memory.goal = goal;
  memory.worth = worth;
  memory.goalFirst = first;
  memory.goalNode = index;
}

/** @param {import("../rules/lines.js").KnownTable} table @param {number} budget */
function start(table, budget) {
  clear(budget);
  forgetLastTable();
  const row = rowOf(START);
  loadTable(table, row);
  memory.startSize = sizeOf(row);
  find(keyOfRow(row), START, NO_MOVE);
  nodes.cost[START] = nodes.untidiness[START] = 0;
  for (let place = 0; place < COLUMNS; place++)
    nodes.untidiness[START] += columns.untidiness[rows[row + place]];
  nodes.first[START] = NO_MOVE;
  nodes.built[START] = 1;
  enqueue(START);
  memory.goal = NO_GOAL;
}

/**
 * Leaves in the memory the best goal found among about `budget` positions.
 * @param {import("../rules/lines.js").KnownTable} table
 * @param {number} budget
 */
export function search(table, budget) {
  start(table, budget);
  while (memory.queueLength && memory.nodeCount < budget && memory.goal !== WIN) {
    if (memory.columnCount > MOST_COLUMNS) break;
    const index = dequeue();
    if (!nodes.built[index]) {
      copyRow(rowOf(nodes.parent[index]), rowOf(index));
      makeMove(rowOf(index), nodes.move[index]);
      nodes.built[index] = 1;
    }
    consider(index);
    expand(index);
  }
}
