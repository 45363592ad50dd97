// Reads the whole line to a search's goal out of its memory.

import { COLUMNS, memory, nodes, rowOf, rows, SPARE_ROW } from "./memory.js";
import { codeOf, copyRow, makeMove, nextFillingMove, NO_MOVE } from "./search.js";

const LONGEST_LINE = 256;

/** @param {number} column @param {number} likely @param {number} otherThan */
function placeOf(column, likely, otherThan) {
  if (rows[SPARE_ROW + likely] === column && likely !== otherThan) return likely;
  for (let place = 0; place < COLUMNS; place++)
    if (rows[SPARE_ROW + place] === column && place !== otherThan) return place;
  return likely;
}

/**
 * A node keeps its columns in the order of the line that first reached it, not the cheapest.
 * @param {number} nodeRow @param {number} code
 */
function sameMove(nodeRow, code) {
  const [from, to] = [code >> 8, (code >> 4) & 15];
  const source = placeOf(rows[nodeRow + from], from, -1);
  return codeOf(source, placeOf(rows[nodeRow + to], to, source), code & 15);
}

/** The moves to the goal of the last search. None of them, if they are too many. */
export function goalLine() {
  const path = [];
  for (let index = memory.goalNode; index; index = nodes.via[index]) {
    if (path.length === LONGEST_LINE - COLUMNS) return [];
    path.push(index);
  }
  copyRow(rowOf(0), SPARE_ROW);
  const line = path.reverse().map((node) => {
    const code = sameMove(rowOf(nodes.via[node]), nodes.viaMove[node]);
    makeMove(SPARE_ROW, code);
    return code;
  });
  // Filling the empty columns for a deal may turn a card, and then that is the goal.
  for (let code; (code = nextFillingMove(SPARE_ROW)) !== NO_MOVE; line.push(code))
    makeMove(SPARE_ROW, code);
  return line;
}
