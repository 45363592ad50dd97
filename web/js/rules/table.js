// What can be worked out from the cards in sight.

import { fits, joins, runLength } from "./cards.js";

/**
 * @typedef {{down: number, up: import("./cards.js").Face[]}} VisibleColumn
 * @typedef {{columns: VisibleColumn[], deals_left: number, home: string[]}} Table as in a `State`
 * @typedef {{type: "move", from: number, to: number, count: number}} Move
 */

/** @param {VisibleColumn} column */
export const isEmpty = ({ down, up }) => !down && !up.length;

/** With fewer than ten cards nobody could fill every column, so that rule is waived. @param {Table} table */
export const canDeal = ({ columns, deals_left }) =>
  deals_left > 0 &&
  (!columns.some(isEmpty) ||
    columns.reduce((cards, { down, up }) => cards + down + up.length, 0) < columns.length);

/**
 * `[column][count - 1]`: every legal destination of that run, best first.
 * @param {VisibleColumn[]} columns
 */
export function rankedTargets(columns) {
  const runs = columns.map(({ up }) => runLength(up));
  return columns.map(({ up }, from) => {
    const rightwards = Array.from({ length: 9 }, (_, step) => (from + 1 + step) % 10);
    return Array.from({ length: runs[from] }, (_, extra) => {
      const card = up[up.length - 1 - extra];
      const merits = columns.map((column, to) => {
        if (isEmpty(column)) return 0;
        if (!fits(card, column.up.at(-1))) return -1;
        return joins(card, column.up.at(-1)) ? 1 + runs[to] : 1;
      });
      return rightwards.filter((to) => merits[to] >= 0).sort((a, b) => merits[b] - merits[a]);
    });
  });
}

/** @param {Table} table @returns {Move[]} */
export const legalMoves = ({ columns }) =>
  rankedTargets(columns).flatMap((byCount, from) =>
    byCount.flatMap((targets, extra) =>
      targets.map((to) => /** @type {Move} */ ({ type: "move", from, to, count: extra + 1 })),
    ),
  );
