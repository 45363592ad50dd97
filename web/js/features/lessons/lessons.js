// The lessons' tables and goals, and the way to each goal.

import { runLength } from "../../rules/cards.js";
import { play, visible } from "../../rules/moves.js";
import { canDeal, legalMoves } from "../../rules/table.js";

/**
 * @typedef {import("../../rules/moves.js").Position} Position
 * @typedef {import("../../rules/moves.js").Step} Step
 * @typedef {"place" | "run" | "turn" | "empty" | "deal" | "set" | "suits" | "sort"} LessonName
 * @typedef {object} Lesson
 * @property {LessonName} name
 * @property {Position} start
 * @property {number[]} closed the columns that it leaves out
 * @property {(position: Position) => boolean} isDone
 */

const COLUMNS = 10;
const LONGEST_WAY = 5;

/** @param {string} text */
const cards = (text) => text.split(" ").filter(Boolean);

/**
 * @param {LessonName} name
 * @param {string[]} piles laid in the middle of the table; face-down cards come before a "|"
 * @param {Lesson["isDone"]} isDone
 * @param {string[][]} stock
 * @returns {Lesson}
 */
function lesson(name, piles, isDone, stock = []) {
  const first = (COLUMNS - piles.length) / 2;
  const columns = Array.from({ length: COLUMNS }, (_, at) => {
    const [up, down = ""] = (piles[at - first] ?? "").split("|").reverse();
    return { down: cards(down), up: cards(up) };
  });
  const closed = [...columns.keys()].filter((at) => piles[at - first] === undefined);
  return { name, start: { columns, stock, home: [] }, closed, isDone };
}

/** @param {number} length @param {number} runs @returns {Lesson["isDone"]} */
const hasRuns =
  (length, runs = 1) =>
  ({ columns }) =>
    columns.filter(({ up }) => runLength(up) >= length).length >= runs;

/** @param {Position} position */
const allTurned = ({ columns }) => columns.every(({ down }) => !down.length);

export const LESSONS = [
  lesson("place", ["7S", "QS", "8S", "6S"], hasRuns(3)),
  lesson("run", ["9S 8S 7S", "2S", "TS", "6S 5S"], hasRuns(6)),
  lesson("turn", ["9S|4S", "5S", "JS|8S", "AS"], allTurned),
  lesson("empty", ["3S|KS", "", "7S|2S", "9S"], allTurned),
  lesson(
    "deal",
    ["KS 4S", "9S", "4S", "", "JS", "7S", "2S", "9S", "KS", "7S"],
    ({ stock }) => !stock.length,
    [cards("QS 8S 3S 6S TS 6S AS 5S QS 2S")],
  ),
  lesson(
    "set",
    ["", "", "5S", "KS QS JS TS 9S 8S", "3S 2S AS", "7S 6S 5S 4S", "JS", "", "", ""],
    ({ home }) => home.length > 0,
  ),
  lesson("suits", ["4H|9S 8H", "TH", "KS", "9H"], allTurned),
  lesson("sort", ["8S 7H", "8H 7S", "", "QS"], hasRuns(2, 2)),
];

/**
 * The first step of a shortest way to a lesson's goal. Its tables are tiny, so all ways are tried.
 * @param {Lesson} lesson
 * @param {Position} position
 * @returns {Step | null}
 */
export function nextStep({ closed, isDone }, position) {
  const seen = new Set();
  /** @type {[Position, Step | null][]} */
  let frontier = [[position, null]];
  for (let length = 1; length <= LONGEST_WAY; length++) {
    /** @type {typeof frontier} */
    const following = [];
    for (const [before, first] of frontier) {
      const table = visible(before);
      /** @type {Step[]} */
      const steps = legalMoves(table).filter(({ to }) => !closed.includes(to));
      for (const step of canDeal(table) ? [/** @type {Step} */ ({ type: "deal" })] : steps) {
        const after = play(before, step);
        if (isDone(after)) return first ?? step;
        const key = `${after.columns.map(({ down, up }) => [down.length, up].join()).sort()}`;
        if (!seen.has(key)) following.push([after, first ?? step]);
        seen.add(key);
      }
    }
    frontier = following;
  }
  return null;
}
