// The positions that a search has met, and the queue of those it has yet to look into.

import { ABOVE_LOW_BITS } from "./columns.js";
import { buckets, memory, nodes, queueNode, queueOrder } from "./memory.js";

const UNTIDINESS_PER_COST = 6;
const NOT_QUEUED = -1;
const UNREACHED = 2 ** 30 - 1;

/** @param {number} budget */
export function clear(budget) {
  let size = 1024;
  while (size < 2 * budget) size *= 2;
  memory.bucketMask = size - 1;
  buckets.fill(-1, 0, size);
  memory.nodeCount = memory.queueLength = 0;
}

/** The node of a position, added if it is new. @param {number} key @param {number} parent @param {number} move */
export function find(key, parent, move) {
  let bucket = key & memory.bucketMask;
  while (buckets[bucket] >= 0) {
    if (nodes.key[buckets[bucket]] === key) return buckets[bucket];
    bucket = (bucket + 1) & memory.bucketMask;
  }
  const index = memory.nodeCount++;
  buckets[bucket] = index;
  nodes.key[index] = key;
  nodes.parent[index] = parent;
  nodes.move[index] = move;
  nodes.cost[index] = UNREACHED;
  nodes.slot[index] = NOT_QUEUED;
  nodes.built[index] = 0;
  return index;
}

/** @param {number} slot @param {number} order @param {number} index */
function place(slot, order, index) {
  queueOrder[slot] = order;
  queueNode[slot] = index;
  nodes.slot[index] = slot;
}

/** @param {number} source @param {number} target */
const moveSlot = (source, target) => place(target, queueOrder[source], queueNode[source]);

/** Queues a node, or moves it forward after a cheaper line has reached it. @param {number} index */
export function enqueue(index) {
  const rank = nodes.untidiness[index] + nodes.cost[index] * UNTIDINESS_PER_COST;
  // Ties go by the position's own key, never by the order of discovery: see search.js.
  const order = rank * ABOVE_LOW_BITS + (nodes.key[index] >>> 0);
  let slot = nodes.slot[index];
  if (slot === NOT_QUEUED) slot = memory.queueLength++;
  while (slot > 0 && queueOrder[(slot - 1) >> 1] > order) {
    moveSlot((slot - 1) >> 1, slot);
    slot = (slot - 1) >> 1;
  }
  place(slot, order, index);
}

export function dequeue() {
  const index = queueNode[0];
  const last = --memory.queueLength;
  let slot = 0;
  for (let child = 1; child < last; child = 2 * child + 1) {
    if (child + 1 < last && queueOrder[child + 1] < queueOrder[child]) child += 1;
    if (queueOrder[last] <= queueOrder[child]) break;
    moveSlot(child, slot);
    slot = child;
  }
  moveSlot(last, slot);
  nodes.slot[index] = NOT_QUEUED;
  return index;
}
