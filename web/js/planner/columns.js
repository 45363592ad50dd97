// Columns as the player sees them: shared stacks of runs, on face-down cards with no value.

import { joins, rankOf } from "../rules/cards.js";
import {
  ACE,
  COLUMN_BUCKETS,
  columnBuckets,
  COLUMNS,
  columns,
  EMPTY,
  faceUp,
  KING,
  memory,
  rows,
  unseen,
  unseenAmong,
} from "./memory.js";

/** The rank of a face-down card. */
export const FACE_DOWN = 0;
const SUITS = "SHDC";
/** A key's low 32 bits, `key >>> 0`, break ties. Multiplying by this makes room for them. */
export const ABOVE_LOW_BITS = 2 ** 32;

// A column's untidiness only orders the search. What is worth doing is the network's decision.
const COVER_COST = 96; // of lying on face-down cards,
const DEEP_PILE_RELIEF = 12; // less this for each of them: short piles are dug out first
const BREAK_COST = 36;
const MIXED_COST = 60;
const SHALLOW_COST = 30; // shared among a column's runs, so that nearly clear columns come first

/** @param {number} bits */
function mix(bits) {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

/** A hash of 49 bits, so that the sum of a position's ten is still exact. @param {number} value */
export function scramble(value) {
  const high = (value / ABOVE_LOW_BITS) | 0;
  const low = mix(((value | 0) + Math.imul(high, 0x3c6ef373)) | 0);
  return (mix((low + high) | 0) >>> 15) * ABOVE_LOW_BITS + (low >>> 0);
}

/** @param {number} under @param {number} suit @param {number} high @param {number} low */
export const keyOf = (under, suit, high, low) =>
  scramble(columns.key[under] + ((1 << 10) | (suit << 8) | (high << 4) | low));

/** @param {number} under @param {number} high */
export function untidinessOf(under, high) {
  if (high === FACE_DOWN) return 0;
  const runs = columns.runs[under];
  const down = columns.down[under];
  let link;
  if (runs === 0) link = down ? Math.max(0, COVER_COST - DEEP_PILE_RELIEF * down) : 0;
  else link = columns.low[under] === high + 1 ? MIXED_COST : BREAK_COST;
  return columns.untidiness[under] + link + ((SHALLOW_COST / (runs + 1)) | 0);
}

/**
 * The column that is `under` with one more run. A face-down card is a run of rank zero.
 * @param {number} under @param {number} suit @param {number} high @param {number} low
 */
function addRun(under, suit, high, low) {
  const key = keyOf(under, suit, high, low);
  let bucket = key & (COLUMN_BUCKETS - 1);
  while (columnBuckets[bucket] !== EMPTY) {
    if (columns.key[columnBuckets[bucket]] === key) return columnBuckets[bucket];
    bucket = (bucket + 1) & (COLUMN_BUCKETS - 1);
  }
  const index = memory.columnCount++;
  columnBuckets[bucket] = index;
  columns.key[index] = key;
  columns.bucket[index] = bucket;
  columns.untidiness[index] = untidinessOf(under, high);
  columns.under[index] = under;
  columns.suit[index] = suit;
  columns.high[index] = high;
  columns.low[index] = low;
  columns.size[index] = columns.size[under] + high - low + 1;
  columns.down[index] = columns.down[under] + (high === FACE_DOWN ? 1 : 0);
  columns.runs[index] = columns.runs[under] + (high === FACE_DOWN ? 0 : 1);
  columns.summed[index] = 0;
  return index;
}

/**
 * The column left by laying a run down, joining its own suit and collecting a finished set.
 * @param {number} under @param {number} suit @param {number} high @param {number} low
 */
function lay(under, suit, high, low) {
  if (columns.low[under] === high + 1 && columns.suit[under] === suit) {
    high = columns.high[under];
    under = columns.under[under];
  }
  return high === KING && low === ACE ? under : addRun(under, suit, high, low);
}

/** @param {number} row @param {number} source @param {number} target @param {number} count */
export function move(row, source, target, count) {
  const run = rows[row + source];
  const suit = columns.suit[run];
  const head = columns.low[run] + count - 1;
  rows[row + target] = lay(rows[row + target], suit, head, columns.low[run]);
  rows[row + source] =
    head === columns.high[run]
      ? columns.under[run]
      : addRun(columns.under[run], suit, columns.high[run], head + 1);
}

function countUnseen() {
  const accounted = faceUp.reduce((sum, cards) => sum + cards, memory.dealsLeft * COLUMNS);
  const copies = 8 - Math.floor((8 * KING - accounted) / KING);
  for (let rank = ACE; rank <= KING; rank++) unseen[rank] = copies - faceUp[rank];
  memory.unmatched = 0;
  for (let rank = ACE; rank < KING; rank++)
    memory.unmatched += Math.max(0, faceUp[rank] - faceUp[rank + 1]);
  for (let half = 0; half < 2; half++) {
    const among = unseenAmong.subarray(128 * half);
    for (let bit = 0; bit < 7; bit++)
      for (let ranks = 0; ranks < 1 << bit; ranks++)
        among[(1 << bit) | ranks] = among[ranks] + unseen[7 * half + bit];
  }
}

/** @param {import("../rules/lines.js").KnownTable} table @param {number} row */
export function loadTable(table, row) {
  for (let index = 0; index < memory.columnCount; index++)
    columnBuckets[columns.bucket[index]] = EMPTY;
  memory.columnCount = EMPTY + 1;
  faceUp.fill(0);
  table.columns.forEach(({ down, up }, place) => {
    let column = EMPTY;
    for (let card = 0; card < down; card++) column = addRun(column, 0, FACE_DOWN, FACE_DOWN);
    faceUp[FACE_DOWN] += down;
    let length = 0;
    up.forEach((card, at) => {
      const rank = rankOf(card) + ACE;
      faceUp[rank] += 1;
      length += 1;
      if (joins(up[at + 1], card)) return;
      column = addRun(column, SUITS.indexOf(card[1]), rank + length - 1, rank);
      length = 0;
    });
    rows[row + place] = column;
  });
  countUnseen();
}
