// Answers each line of standard input with the browser's rules: how an attempt at a puzzle ends,
// or what is said about two lines of play.

import { createInterface } from "node:readline";
import { IllegalMove } from "../../web/js/rules/moves.js";
import { pointOf } from "../../web/js/rules/points.js";
import { isGoalMet, playFaceUp } from "../../web/js/rules/puzzles.js";
import { reasonsFor, untilCardShown } from "../../web/js/rules/reasons.js";
import { shortestLine } from "../../web/js/rules/shortest.js";

const QUESTIONS = {
  judge({ table, kind, moves }) {
    try {
      return isGoalMet(kind, table, moves.reduce(playFaceUp, table));
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      return error.code;
    }
  },
  solve: ({ table, kind, most }) => shortestLine(table.columns, kind, most, 5000),
  explain({ table, steps, better }) {
    const played = untilCardShown(table, steps);
    const point = pointOf(table, better);
    return { played: played.length, reasons: reasonsFor(table, played, better), point };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { ask, ...question } = JSON.parse(line);
  console.log(JSON.stringify(QUESTIONS[ask](question)));
}
