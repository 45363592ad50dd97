// What the value network is told about a table. Every feature is a fact that holds or does not.
// A run descends by one in one suit, a sequence in any suits, and a break parts two sequences.

import { FACE_DOWN } from "./columns.js";
import {
  ACE,
  COLUMNS,
  columns,
  EMPTY,
  faceUp,
  features,
  KING,
  memory,
  rows,
  unseen,
  unseenAmong,
} from "./memory.js";

const { max, min } = Math;

let rowsTaken = 0;

/** The features come in blocks, each a small table indexed by ranks or counts. */
function block(height = 1, width = 1) {
  rowsTaken += height * width;
  return rowsTaken - height * width;
}

const RANKS = KING + 1;

// Of each run in a column
const RUN_LENGTH = block(RANKS);
const MIXED_LINK = block(RANKS);
const BREAK_HEAD = block(RANKS);
const BREAK_FOOT = block(RANKS, 3); // the covered rank, and how deep it lies
const BREAK_GAP = block(9);
const HEAD_SUPPLY = block(5, 5); // a sequence's possible parents: unseen, and spare
const FOOT_DEMAND = block(5, 5); // the same for what fits on a covered card
const UNDER_KING = block(6, 4); // face-down cards and sequences
// Of a whole column
const TURNING = block(6);
const BASE = block(RANKS, 2);
const DOWN_AND_RUNS = block(6, 8);
const DOWN_AND_SEQUENCES = block(6, 6);
const TOP_RANK = block(RANKS);
const TOP_DEMAND = block(5, 5);
const TOP_LENGTH = block(RANKS);
const TOP_SEQUENCE = block(5, 3); // its runs, and what it lies on
const TOP_SUPPLY = block(5, 5);
// Of the table. All are counted apart for a deal, which buries whatever is on top.
const STAGE_AND_SUITS = block(6, 3);
const STAGE_AND_EMPTY = block(6, 4);
const TURNING_AND_EMPTY = block(5, 3);
const HOME = block(8);
const FACE_DOWN_CARDS = block(16);
const CLEARED_COLUMNS = block(COLUMNS + 1);
const TOP_RANKS = block(COLUMNS + 1);
const FREE_MOVES = block(4);
const FREE_JOINS = block(3);
const FREE_TURNS = block(3);
const FREE_COLUMNS = block(3, 3);
const SORTABLE_TURNS = block(3, 3);
const SORTABLE_COLUMNS = block(3, 3);
const CHANCE_TO_LAND = block(9);
const CHANCE_TO_RECEIVE = block(9);
const CHANCE_TO_EMPTY = block(9);
const UNMATCHED = block(12);
const SUIT_FACE_UP = block(8);
const SUIT_NEAR = block(10);
const FOR_A_DEAL = rowsTaken - STAGE_AND_SUITS;
block(FOR_A_DEAL);
// The output layer is the sum of two rows, kept in the same matrix.
const OUTPUT_BY_STAGE = block(6, 2);
const OUTPUT_BY_SUITS = block(3);

export const ROWS = rowsTaken;

const ALL_RANKS = (1 << KING) - 1;
const BITS_SET = new Int8Array(1 << KING);
for (let bits = 1; bits <= ALL_RANKS; bits++) BITS_SET[bits] = BITS_SET[bits >> 1] + (bits & 1);

/** By suit, a bit for each rank that is on top of a column. */
const topCards = new Int32Array(4);

/** @param {number} feature */
function note(feature) {
  features[memory.featureCount++] = feature;
}

/** @param {number} value @param {number} top */
const clamp = (value, top) => max(0, min(value, top));

/**
 * How easily cards of one rank will meet those of a neighbouring rank, from 0 to 24.
 * @param {number} rank @param {number} wanted
 */
const prospects = (rank, wanted) =>
  ((unseen[wanted] + 1) >> 1) * 5 + clamp(faceUp[wanted] - faceUp[rank] + 2, 4);

/** Lists a column's features, and fills in the summary that `noteTable` reads. @param {number} column */
export function noteColumn(column) {
  const { cards, nearCards } = columns;
  const down = min(columns.down[column], 5);
  const runs = columns.runs[column];
  const pair = 2 * column;
  cards[pair] = cards[pair + 1] = nearCards[pair] = nearCards[pair + 1] = 0;
  columns.topHead[column] = columns.topRuns[column] = columns.sequences[column] = 0;
  if (runs === 0) {
    if (down) note(TURNING + down);
    return;
  }

  let breaks = 0;
  let kingDepth = -1;
  for (let depth = 0, run = column; depth < runs; depth++, run = columns.under[run]) {
    const base = columns.under[run];
    const suit = columns.suit[run];
    const high = columns.high[run];
    const foot = columns.low[base];
    const length = high - columns.low[run] + 1;
    cards[pair + (suit >> 1)] |= ((1 << length) - 1) << ((suit & 1) * KING + columns.low[run] - 1);
    note(RUN_LENGTH + length);
    if (breaks === 0) {
      nearCards[pair] = cards[pair];
      nearCards[pair + 1] = cards[pair + 1];
      columns.topHead[column] = high;
      columns.topRuns[column] = depth + 1;
    }
    if (foot === high + 1) {
      note(MIXED_LINK + high);
      continue;
    }
    if (high !== KING) note((breaks === 0 ? TOP_SUPPLY : HEAD_SUPPLY) + prospects(high, high + 1));
    else if (kingDepth < 0) kingDepth = breaks;
    if (columns.runs[base] === 0) {
      note(BASE + high * 2 + min(down, 1));
    } else {
      note(BREAK_HEAD + high);
      note(BREAK_FOOT + foot * 3 + min(breaks, 2));
      note(BREAK_GAP + clamp(foot - high + 4, 8));
      if (foot !== ACE) note(FOOT_DEMAND + prospects(foot, foot - 1));
      breaks += 1;
    }
  }

  const low = columns.low[column];
  columns.sequences[column] = breaks + 1;
  if (kingDepth >= 0) note(UNDER_KING + down * 4 + min(breaks - kingDepth, 3));
  note(DOWN_AND_RUNS + down * 8 + min(runs - 1, 7));
  note(DOWN_AND_SEQUENCES + down * 6 + min(breaks, 5));
  note(TOP_RANK + low);
  note(TOP_LENGTH + columns.high[column] - low + 1);
  const footing = breaks ? 2 : min(down, 1);
  note(TOP_SEQUENCE + min(columns.topRuns[column] - 1, 4) * 3 + footing);
  if (low !== ACE) note(TOP_DEMAND + prospects(low, low - 1));
}

/** The chance that an unseen card has one of these ranks, from 0 to 8. @param {number} ranks */
function chance(ranks) {
  const hits = unseenAmong[ranks & 127] + unseenAmong[128 + ((ranks >> 7) & 127)];
  const total = unseenAmong[127] + unseenAmong[128 + 127];
  return min(8, ((hits * 12 + total - 1) / max(total, 1)) | 0);
}

/** @param {number} twoSuits @param {number} otherTwo */
const fewestMissing = (twoSuits, otherTwo) =>
  KING -
  max(
    BITS_SET[twoSuits & ALL_RANKS],
    BITS_SET[twoSuits >> KING],
    BITS_SET[otherTwo & ALL_RANKS],
    BITS_SET[otherTwo >> KING],
  );

/** Lists the features of the whole table, then the two rows of the output layer. @param {number} row */
export function noteTable(row) {
  let empty = 0,
    turning = 0,
    size = 0,
    down = 0,
    cleared = 0,
    topRanks = 0;
  let cards = 0,
    otherCards = 0,
    nearCards = 0,
    otherNearCards = 0;
  topCards[0] = topCards[1] = topCards[2] = topCards[3] = 0;
  for (let place = 0; place < COLUMNS; place++) {
    const column = rows[row + place];
    const low = columns.low[column];
    size += columns.size[column];
    down += columns.down[column];
    if (columns.down[column] === 0) cleared += 1;
    cards |= columns.cards[2 * column];
    otherCards |= columns.cards[2 * column + 1];
    nearCards |= columns.nearCards[2 * column];
    otherNearCards |= columns.nearCards[2 * column + 1];
    if (column === EMPTY) empty += 1;
    else if (low === FACE_DOWN) turning += 1;
    else {
      topRanks |= 1 << low;
      topCards[columns.suit[column]] |= 1 << low;
    }
  }

  let moves = 0,
    joins = 0,
    turns = 0,
    freeColumns = 0,
    sortableTurns = 0,
    sortableColumns = 0;
  let wantedRanks = 0,
    emptyingRanks = 0;
  for (let place = 0; place < COLUMNS; place++) {
    const column = rows[row + place];
    if (columns.runs[column] === 0) continue;
    joins += (topCards[columns.suit[column]] >> (columns.high[column] + 1)) & 1;
    const parent = 1 << (columns.topHead[column] + 1);
    const isCleared = columns.down[column] === 0;
    if (!(topRanks & parent)) {
      wantedRanks |= parent;
      if (columns.sequences[column] === 1 && isCleared) emptyingRanks |= parent;
    } else if (columns.sequences[column] > 1) {
      if (columns.topRuns[column] <= empty + 1) moves += 1;
    } else if (columns.runs[column] === 1) {
      if (isCleared) freeColumns += 1;
      else turns += 1;
    } else if (isCleared) sortableColumns += 1;
    else sortableTurns += 1;
  }

  const stage = min(memory.dealsLeft, 5);
  const suits = memory.suits >> 1;
  const room = min(empty, 2);
  const home = ((8 * KING - size - memory.dealsLeft * COLUMNS) / KING) | 0;
  const kind = turning ? 0 : FOR_A_DEAL;
  note(kind + STAGE_AND_SUITS + stage * 3 + suits);
  note(kind + STAGE_AND_EMPTY + stage * 4 + min(empty, 3));
  note(kind + TURNING_AND_EMPTY + min(turning, 4) * 3 + room);
  note(kind + HOME + min(home, 7));
  note(kind + FACE_DOWN_CARDS + min(((down + 2) / 3) | 0, 15));
  note(kind + CLEARED_COLUMNS + cleared);
  note(kind + TOP_RANKS + BITS_SET[topRanks >> 1]);
  note(kind + FREE_MOVES + min(moves, 3));
  note(kind + FREE_JOINS + min(joins, 2));
  note(kind + FREE_TURNS + min(turns, 2));
  note(kind + FREE_COLUMNS + min(freeColumns, 2) * 3 + room);
  note(kind + SORTABLE_TURNS + min(sortableTurns, 2) * 3 + room);
  note(kind + SORTABLE_COLUMNS + min(sortableColumns, 2) * 3 + room);
  note(kind + CHANCE_TO_LAND + chance(topRanks >> 1));
  note(kind + CHANCE_TO_RECEIVE + chance(wantedRanks));
  note(kind + CHANCE_TO_EMPTY + chance(emptyingRanks));
  note(kind + UNMATCHED + min(memory.unmatched >> 1, 11));
  note(kind + SUIT_FACE_UP + min(fewestMissing(cards, otherCards), 7));
  note(kind + SUIT_NEAR + min(fewestMissing(nearCards, otherNearCards), 9));
  note(OUTPUT_BY_STAGE + stage * 2 + (turning ? 0 : 1));
  note(OUTPUT_BY_SUITS + suits);
}
