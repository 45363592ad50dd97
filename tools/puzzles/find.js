// Finds the puzzles in one game for each line of standard input, with the browser's own search.

import { createInterface } from "node:readline";
import { joins, runLength } from "../../web/js/rules/cards.js";
import { isGoalMet, playFaceUp } from "../../web/js/rules/puzzles.js";
import { shortestLine } from "../../web/js/rules/shortest.js";
import { legalMoves } from "../../web/js/rules/table.js";

// A phone repeats this search to give a nudge, so it must stay small.
const BUDGET = 4000;
const CASUAL_TRIES = 120;

/** Whole numbers below 2^32, so that the same seed gives the same ratings everywhere. */
function generator(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0);
}

/** How much a casual player likes a move: joining a suit, and clearing a short column. */
function appeal({ columns }, kind, { from, to, count }) {
  const { down, up } = columns[from];
  const isWanted = kind === "turn" ? down > 0 : kind === "empty" && !down;
  const keepsRun = count === runLength(up) ? 4 : 1;
  const joinsSuit = joins(up.at(-count), columns[to].up.at(-1)) ? 4 : 1;
  const clears = !isWanted ? 1 : count === up.length ? 16 : 3;
  return keepsRun * joinsSuit * clears;
}

/** The share of tries in which a player who looks no further than one move solves it. */
function casualShare(columns, kind, moves, random) {
  const start = { columns, home: [] };
  let solved = 0;
  for (let tries = 0; tries < CASUAL_TRIES; tries++) {
    let table = start;
    for (let left = moves; left > 0; left--) {
      const legal = legalMoves(table);
      const appeals = legal.map((move) => appeal(table, kind, move));
      let draw = (random() / 2 ** 32) * appeals.reduce((sum, each) => sum + each, 0);
      const move = legal.find((_, at) => (draw -= appeals[at]) < 0);
      if (!move) break;
      table = playFaceUp(table, move);
    }
    solved += isGoalMet(kind, start, table);
  }
  return solved / CASUAL_TRIES;
}

// `wanted` lists the lengths that the set still lacks, by the kind of goal. A game gives each kind
// its longest puzzle from each stretch between deals, so that no two puzzles look alike.
for await (const line of createInterface({ input: process.stdin })) {
  const { seed, suits, stretches, wanted } = JSON.parse(line);
  const random = generator(seed);
  const found = [];
  for (const tables of stretches) {
    const unused = new Set(tables);
    for (const [kind, lengths] of Object.entries(wanted)) {
      let best = null;
      // With few suits a set is nearly always in sight, and looking for it is the slowest search.
      const stride = kind === "set" && suits < 4 ? 4 : 1;
      for (const columns of [...unused].filter((_, at) => at % stride === 0)) {
        const solution = shortestLine(columns, kind, Math.max(...lengths), BUDGET);
        if (lengths.includes(solution?.length) && solution.length > (best?.solution.length ?? 0))
          best = { kind, columns, solution };
      }
      if (!best) continue;
      unused.delete(best.columns);
      found.push({
        ...best,
        casual: casualShare(best.columns, kind, best.solution.length, random),
      });
    }
  }
  process.stdout.write(`${JSON.stringify(found)}\n`);
}
