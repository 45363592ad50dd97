// Everything that a search reads and writes.
//
// This folder is a second copy of the server's `solver/planner/`, file for file, and must give the
// same answers: tests/solver/planner/test_browser_copy.py compares them. Where the server has an
// array of records, this copy has a typed array for each field.

export const COLUMNS = 10;
export const ACE = 1;
export const KING = 13;
/** The index of the empty column. */
export const EMPTY = 0;

const MOST_FEATURES = 1024;
export const LARGEST_BUDGET = 60_000;
/** Positions share their columns, so a search meets far fewer columns than positions. */
export const MOST_COLUMNS = 16_000;
export const COLUMN_BUCKETS = 1 << 15;
// The limits are checked between positions, and no position adds this many nodes or columns.
const NODES = LARGEST_BUDGET + 256;
export const COLUMN_RECORDS = MOST_COLUMNS + 256;

export const columns = {
  key: new Float64Array(COLUMN_RECORDS),
  untidiness: new Int32Array(COLUMN_RECORDS),
  /** This column without its top run. */
  under: new Int16Array(COLUMN_RECORDS),
  /** Of the top run, which goes from rank `high` down to `low`. */
  suit: new Int8Array(COLUMN_RECORDS),
  high: new Int8Array(COLUMN_RECORDS),
  low: new Int8Array(COLUMN_RECORDS),
  bucket: new Int32Array(COLUMN_RECORDS),
  size: new Int8Array(COLUMN_RECORDS),
  down: new Int8Array(COLUMN_RECORDS),
  runs: new Int8Array(COLUMN_RECORDS),
  // The rest is filled in when the column is first valued.
  summed: new Uint8Array(COLUMN_RECORDS),
  /** Stretches that descend by one, in any suits. */
  sequences: new Int8Array(COLUMN_RECORDS),
  /** The highest rank of the top sequence. */
  topHead: new Int8Array(COLUMN_RECORDS),
  /** How many runs the top sequence has. */
  topRuns: new Int8Array(COLUMN_RECORDS),
  /** A bit for each face-up card, in two numbers for each column that hold two suits each. */
  cards: new Int32Array(2 * COLUMN_RECORDS),
  /** The same for the top sequence. */
  nearCards: new Int32Array(2 * COLUMN_RECORDS),
};

export const nodes = {
  key: new Float64Array(NODES),
  /** Of the moves in the cheapest known line from the start. */
  cost: new Int32Array(NODES),
  /** That line's first move. */
  first: new Int16Array(NODES),
  /** Where it waits in the queue. */
  slot: new Int32Array(NODES),
  untidiness: new Int32Array(NODES),
  /** With `move`, builds the row when it is first needed. */
  parent: new Int32Array(NODES),
  move: new Int16Array(NODES),
  /** With `viaMove`, the last step of the cheapest known line. */
  via: new Int32Array(NODES),
  viaMove: new Int16Array(NODES),
  built: new Uint8Array(NODES),
};

/** A row is a position: the indices of its ten columns. It is named by where it starts in here. */
export const rows = new Int16Array((NODES + 1) * COLUMNS);
/** @param {number} node */
export const rowOf = (node) => node * COLUMNS;
export const SPARE_ROW = rowOf(NODES);

/** Cards of each rank; rank zero counts the face-down ones. */
export const faceUp = new Int32Array(16);
export const unseen = new Int32Array(16);
/** By a set of low ranks, and from index 128 by a set of high ones. */
export const unseenAmong = new Int8Array(2 * 128);

export const columnBuckets = new Int16Array(COLUMN_BUCKETS);
export const buckets = new Int32Array(1 << (32 - Math.clz32(2 * NODES)));
export const queueOrder = new Float64Array(NODES);
export const queueNode = new Int32Array(NODES);

export const features = new Int16Array(MOST_FEATURES);

export const memory = {
  // The question
  suits: 0,
  dealsLeft: 0,
  /** Face-up cards that outnumber their face-up parents. */
  unmatched: 0,
  /** Cards on the table. */
  startSize: 0,
  /** Also split runs for no plain gain. */
  everyMove: false,
  /** A bit for each column not to move from first, and then one for the deal. */
  ruledOut: 0,
  /** How much noise to add to values, for a weaker player. */
  blur: 0,
  // The best goal so far
  worth: -Infinity,
  goal: 0,
  goalFirst: 0,
  goalNode: 0,
  // The search
  columnCount: 0,
  nodeCount: 0,
  bucketMask: 0,
  queueLength: 0,
  /** The position being expanded has a face-down card uncovered. */
  isTurning: false,
  // The network
  featureCount: 0,
};
