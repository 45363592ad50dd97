// The page's side of the planner. Each question goes to its worker, which the first one starts.

/**
 * @typedef {import("./worker.js").Jobs} Jobs
 * @typedef {import("./advice.js").Level} Level
 * @typedef {import("../rules/table.js").Table & {suits: number}} Table a `State` will do, as long
 *   as every face-up card is known
 */

/** The worker could not be loaded, as on a first visit that has lost its connection. */
export class PlannerUnavailable extends Error {}

/** @type {Worker | null} */
let worker = null;
let hasAnswered = false;
let lastId = 0;
/** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();

/** Fails every question, and leaves the next one to start another worker. @param {string} why */
function giveUp(why) {
  worker?.terminate();
  worker = null;
  hasAnswered = false;
  for (const { reject } of waiting.values()) reject(new PlannerUnavailable(why));
  waiting.clear();
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onerror = () => giveUp("The planner's script did not load.");
  /** @param {MessageEvent<import("./worker.js").Reply>} event */
  started.onmessage = ({ data: { id, result, error } }) => {
    if (error) return giveUp(error);
    hasAnswered = true;
    waiting.get(id)?.resolve(result);
    waiting.delete(id);
  };
  return started;
}

/**
 * @template {keyof Jobs} Name
 * @param {Name} name
 * @param {unknown[]} values
 * @returns {Promise<ReturnType<Jobs[Name]>>}
 */
const ask = (name, ...values) =>
  new Promise((resolve, reject) => {
    worker ??= startWorker();
    worker.postMessage({ id: ++lastId, name, values });
    waiting.set(lastId, { resolve, reject });
  });

/** The worker is told only what the planner may see. @param {Table} table */
const inSight = ({ suits, columns, deals_left, home }) => ({ suits, columns, deals_left, home });

/** Whether a question would be answered without waiting for the network. */
export const plannerIsLoaded = () => hasAnswered;

/** Loads the planner ahead of the first question. If that fails, the next question tries again. */
export const loadPlanner = () => ask("load").catch(() => {});

/**
 * The very hints that the server would give.
 * @param {Table} table
 * @returns {Promise<import("../api/protocol.js").Hints>}
 */
export const planHints = async (table) => ({
  source: "planner",
  hints: await ask("planAdvice", inSight(table)),
});

/** What the server's computer would do, or null if it gives up. @param {Table} table @param {Level} level */
export const computerStep = (table, level) => ask("computerStep", inSight(table), level);

/** A winning line for a table with no card hidden, or null if none was found. @param {Table} table */
export const planFinish = (table) => ask("planFinish", inSight(table));
