// Lines of play on the visible cards, and what they achieve.

import { finishesSet, RANKS, runLength } from "./cards.js";
import { isWon } from "./moves.js";
import { isEmpty } from "./table.js";

/**
 * @typedef {{columns: {down: number, up: string[]}[], deals_left: number, home: string[]}} KnownTable
 *   a table on which every face-up card is known
 * @typedef {import("./table.js").Move} Move
 * @typedef {import("./moves.js").Step} Step
 * @typedef {import("../api/protocol.js").Purpose} Purpose
 */

/**
 * The table after a legal move, with whatever it uncovers still face down.
 * @template {KnownTable} Table
 * @param {Table} table
 * @param {Move} move
 * @returns {Table}
 */
export function beforeTurning(table, { from, to, count }) {
  const [columns, home] = [[...table.columns], [...table.home]];
  const [source, target] = [columns[from], columns[to]];
  const built = [...target.up, ...source.up.slice(-count)];
  if (finishesSet(built)) home.push(built.splice(-RANKS.length)[0][1]);
  columns[from] = { down: source.down, up: source.up.slice(0, -count) };
  columns[to] = { down: target.down, up: built };
  return { ...table, columns, home };
}

/** For a table from `beforeTurning`. It is -1 if no card is uncovered. @param {KnownTable} table */
export const columnToTurn = ({ columns }) =>
  columns.findIndex(({ down, up }) => down && !up.length);

/** @param {Step[]} line */
const movesIn = (line) => line.filter((step) => step.type === "move");

/**
 * The table at the end of a line, before its last step shows any card.
 * @template {KnownTable} Table
 * @param {Table} table
 * @param {Step[]} line
 * @returns {Table}
 */
export const lineEnd = (table, line) => movesIn(line).reduce(beforeTurning, table);

/**
 * The greatest thing that a line achieves. Only its last step may show cards.
 * @param {KnownTable} table
 * @param {Step[]} line
 * @returns {Purpose}
 */
export function purposeOf(table, line) {
  const [moves, end] = [movesIn(line), lineEnd(table, line)];
  /** @type {(kind: Purpose["kind"], column?: number | null, cards?: number) => Purpose} */
  const purpose = (kind, column, cards) => ({
    kind,
    moves: moves.length,
    column: column ?? null,
    cards: cards ?? null,
  });
  if (!moves.length) return purpose("deal");
  if (end.home.length > table.home.length) return purpose(isWon(end) ? "wins" : "collects_set");
  const [before, after] = [emptyColumns(table), emptyColumns(end)];
  const emptied = after.filter((place) => !before.includes(place));
  const filled = before.filter((place) => !after.includes(place));
  if (emptied.length > filled.length) return purpose("empties_column", emptied[0]);
  if (columnToTurn(end) >= 0) return purpose("turns_card", columnToTurn(end));
  const joined = longestJoin(table, end);
  if (joined) return purpose("joins_run", null, joined);
  return filled.length ? purpose("fills_column", filled[0]) : purpose("builds", moves.at(-1)?.to);
}

/** @param {KnownTable} table */
const emptyColumns = ({ columns }) =>
  columns.flatMap((column, place) => (isEmpty(column) ? place : []));

/** The longest run at the end that was not there at the start, or 0. @param {KnownTable} start @param {KnownTable} end */
function longestJoin(start, end) {
  const before = runsOn(start);
  const made = runsOn(end).filter((run) => !before.some((old) => old.includes(run)));
  return Math.max(0, ...made.map((run) => run.length / 2));
}

/** Each as its cards' two-letter codes, joined. @param {KnownTable} table */
function runsOn({ columns }) {
  const runs = [];
  for (const { up } of columns)
    for (const left = [...up]; left.length;) runs.push(left.splice(-runLength(left)).join(""));
  return runs;
}
