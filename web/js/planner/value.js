// The value network: the log-odds of winning from a table about to turn cards or to be dealt on.
//
// It has one hidden layer, and sums it a column at a time so that positions share the work. The
// arithmetic is in integers, so the order of the columns and the machine cannot change a value.

import { noteColumn, noteTable, ROWS } from "./features.js";
import { COLUMN_RECORDS, COLUMNS, columns, EMPTY, features, memory, rows } from "./memory.js";

/** One unit of a weight, and of log-odds. */
export const ONE = 1 << 10;
/** The width of the value network. */
const UNITS = 64;

/**
 * A term is a number for each unit, and is named by where it starts in here. First come the
 * weights of each feature, and then the sum of those for each column.
 */
const terms = new Int32Array((ROWS + COLUMN_RECORDS) * UNITS);
/** @param {number} column */
const termOf = (column) => (ROWS + column) * UNITS;

// The server adds a table's thirty or so terms with vector instructions, which a script lacks. So
// this copy keeps the sum for the last table that it valued, and changes the few terms that differ.
const tableSums = new Int32Array(UNITS);
const summedTerms = new Int32Array(COLUMNS + features.length);

/**
 * Call this before any search.
 * @param {string} text the server's own `weights.txt`, which has a line for each feature: its
 *   name, then its weight in each unit
 */
export function loadWeights(text) {
  const lines = text.split("\n").filter((line) => line && !line.startsWith("#"));
  const weights = lines.flatMap((line) => line.split(" ").slice(1).map(Number));
  if (weights.length !== ROWS * UNITS) throw new Error("These are not the planner's weights.");
  terms.set(weights);
}

/** Each search numbers its columns afresh, so it cannot use the last one's sum. */
export function forgetLastTable() {
  tableSums.fill(0);
  summedTerms.fill(termOf(EMPTY));
}

/** @param {number} column */
function sumColumn(column) {
  columns.summed[column] = 1;
  memory.featureCount = 0;
  noteColumn(column);
  const sum = termOf(column);
  terms.fill(0, sum, sum + UNITS);
  for (let index = 0; index < memory.featureCount; index++) {
    const feature = features[index] * UNITS;
    for (let unit = 0; unit < UNITS; unit++) terms[sum + unit] += terms[feature + unit];
  }
}

/** @param {number} slot @param {number} term */
function setTerm(slot, term) {
  const old = summedTerms[slot];
  if (term === old) return;
  summedTerms[slot] = term;
  for (let unit = 0; unit < UNITS; unit++)
    tableSums[unit] += terms[term + unit] - terms[old + unit];
}

/** @param {number} row */
export function valueOf(row) {
  for (let place = 0; place < COLUMNS; place++) {
    const column = rows[row + place];
    if (!columns.summed[column]) sumColumn(column);
    setTerm(place, termOf(column));
  }

  memory.featureCount = 0;
  noteTable(row);
  const inputs = memory.featureCount - 2;
  for (let index = 0; index < inputs; index++) setTerm(COLUMNS + index, features[index] * UNITS);

  const byStage = features[inputs] * UNITS;
  const bySuits = features[inputs + 1] * UNITS;
  let total = 0;
  for (let unit = 1; unit < UNITS; unit++)
    total += Math.max(tableSums[unit], 0) * (terms[byStage + unit] + terms[bySuits + unit]);
  // The first unit goes straight to the output: it holds what simply adds up.
  return tableSums[0] + Math.floor(total / ONE);
}
