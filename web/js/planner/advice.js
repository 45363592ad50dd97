// Turns the search's goals into hints with reasons, a computer's steps, and a line that finishes.

import { fits, RANKS, runLength } from "../rules/cards.js";
import { beforeTurning, columnToTurn, lineEnd, purposeOf } from "../rules/lines.js";
import { isWon } from "../rules/moves.js";
import { goalLine } from "./lines.js";
import { COLUMNS, LARGEST_BUDGET, memory } from "./memory.js";
import { COLLECT, DEAL, NO_GOAL, NO_MOVE, search } from "./search.js";
import { ONE } from "./value.js";

/**
 * @typedef {import("../rules/lines.js").KnownTable & {suits: number}} Table
 * @typedef {import("../rules/moves.js").Step} Step
 * @typedef {import("../api/protocol.js").Hint} Hint
 * @typedef {"easy" | "medium" | "hard"} Level
 * @typedef {object} Skill
 * @property {number} budget positions searched for each step
 * @property {number} lastResort and searched again before settling for a set, or giving up
 * @property {number} [blur] the most that noise adds to a goal's value
 * @typedef {object} Plan the best goal that a search found, and the way to it
 * @property {Step[]} steps empty only on a table that is won
 * @property {number} goal
 * @property {boolean} isPartial only the first step is known
 */

const HINT_SKILL = { budget: 20_000, lastResort: LARGEST_BUDGET };
const HARD_SKILL = { budget: 5000, lastResort: LARGEST_BUDGET };
/**
 * Fewer suits forgive more, so it takes a greater handicap to keep the levels apart.
 * @type {Record<Level, Record<number, Skill>>}
 */
const SKILLS = {
  easy: {
    1: { budget: 25, lastResort: 2000, blur: 2 * ONE },
    2: { budget: 30, lastResort: 2000, blur: ONE },
    4: { budget: 40, lastResort: 2000, blur: Math.floor(ONE / 3) },
  },
  medium: {
    1: { budget: 40, lastResort: 8000, blur: 2 * ONE },
    2: { budget: 150, lastResort: 8000, blur: Math.floor((2 * ONE) / 3) },
    4: { budget: 150, lastResort: 8000 },
  },
  hard: { 1: HARD_SKILL, 2: HARD_SKILL, 4: HARD_SKILL },
};
const SECOND_THOUGHT_BUDGET = 100;
const SECOND_THOUGHTS = 3;

/**
 * Best first, each from a different column. Following the first never repeats a position.
 * There is none only when no deal remains and no way forward was found.
 * @param {Table} table
 * @returns {Hint[]}
 */
export const planAdvice = (table) =>
  ideasFor(table).map((plan) => {
    const line = lineOf(table, plan, HINT_SKILL);
    const purpose = purposeOf(table, line);
    return { command: plan.steps[0], reason: reasonFor(table, plan), line, purpose };
  });

/** What a computer does next, or null when it gives up. @param {Table} table @param {Level} level */
export const computerStep = (table, level) =>
  bestPlan(table, SKILLS[level][table.suits])?.steps[0] ?? null;

/**
 * A winning line for a table with no card hidden, or null if none was found.
 * @param {Table} table
 */
export function planFinish(table) {
  /** @type {Step[]} */
  const line = [];
  while (!isWon(table)) {
    const plan = bestPlan(table, HINT_SKILL);
    if (!plan) return null;
    line.push(...plan.steps);
    table = lineEnd(table, plan.steps);
  }
  return line;
}

/**
 * The plan's steps, up to the first that shows a card: there the planner thinks again.
 * @param {Table} table @param {Plan} plan @param {Skill} skill
 * @returns {Step[]}
 */
function lineOf(table, plan, skill) {
  const line = [];
  for (const step of plan.steps) {
    line.push(step);
    if (step.type === "deal") return line;
    table = beforeTurning(table, step);
    if (columnToTurn(table) >= 0) return line;
  }
  const rest = plan.isPartial && bestPlan(table, skill);
  return rest ? [...line, ...lineOf(table, rest, skill)] : line;
}

/** @param {Table} table */
function ideasFor(table) {
  let plan = bestPlan(table, HINT_SKILL);
  if (!plan?.steps.length) return [];
  const ideas = [plan];
  let ruledOut = 0;
  for (let thought = 0; thought < SECOND_THOUGHTS; thought++) {
    /** @type {Step} */
    const step = plan.steps[0];
    ruledOut |= 1 << (step.type === "move" ? step.from : COLUMNS);
    plan = searchTable(table, SECOND_THOUGHT_BUDGET, { ruledOut });
    if (!plan) break;
    // With the best move ruled out, a line may open with any idle move just to get back to it.
    if (reasonFor(table, plan) !== "prepares") ideas.push(plan);
  }
  return ideas;
}

/** @param {Table} table @param {Skill} skill */
function bestPlan(table, { budget, lastResort, blur }) {
  // A search that has found a goal finds one again a move later. So play can pass to an earlier
  // search of these three, but never back, and cannot swing between them.
  const plan = searchTable(table, budget, { blur });
  if (plan && plan.goal !== COLLECT) return plan;
  return (
    searchTable(table, lastResort, { blur }) ??
    searchTable(table, lastResort, { blur, everyMove: true })
  );
}

/** @param {Table} table @param {number} budget @returns {Plan | null} */
function searchTable(table, budget, { blur = 0, everyMove = false, ruledOut = 0 }) {
  const { suits, deals_left: dealsLeft } = table;
  Object.assign(memory, { suits, dealsLeft, blur, everyMove, ruledOut });
  search(table, budget);
  const { goal, goalFirst: first } = memory;
  if (goal === NO_GOAL) return null;
  const codes = first === NO_MOVE ? [] : goalLine();
  // A cheaper way to the goal, with another first move, may have turned up after it was chosen.
  const isPartial = first !== NO_MOVE && codes[0] !== first;
  const steps = (isPartial ? [first] : codes).map(moveOf);
  if (goal === DEAL && !isPartial) steps.push({ type: "deal" });
  return { steps, goal, isPartial };
}

/** @param {number} code @returns {Step} */
const moveOf = (code) => ({
  type: "move",
  from: code >> 8,
  to: (code >> 4) & 15,
  count: code & 15,
});

/** @param {Table} table @param {Plan} plan @returns {Hint["reason"]} */
function reasonFor({ columns }, { steps }) {
  const [step] = steps;
  if (step.type === "deal") return "deal";
  const [source, parents] = [columns[step.from], columns[step.to].up];
  const [left, moved] = [source.up.slice(0, -step.count), source.up.slice(-step.count)];
  const joined = runLength([...parents, ...moved]);
  if (joined === RANKS.length) return "collects_set";
  if (!left.length) return source.down ? "turns_card" : "empties_column";
  if (joined > runLength(source.up)) return "joins_run";
  if (!parents.length) {
    const empty = columns.filter(({ up }) => !up.length).length;
    const onlyFills = steps.slice(0, empty + 1).some(({ type }) => type === "deal");
    return onlyFills ? "fills_column" : "prepares";
  }
  return fits(moved[0], left.at(-1)) ? "prepares" : "builds";
}
