// The Web Worker in which the planner thinks, so that the page never waits for it.

import { computerStep, planAdvice, planFinish } from "./advice.js";
import { loadWeights } from "./value.js";

const LOADING_MS = 30_000;

const jobs = { planAdvice, computerStep, planFinish, load: () => {} };

/**
 * @typedef {typeof jobs} Jobs
 * @typedef {{id: number, result?: unknown, error?: string}} Reply
 */

// The server publishes its own planner's file of weights under this name.
const weightsUrl = new URL("weights.txt", import.meta.url);
const loaded = fetch(weightsUrl, { priority: "low", signal: AbortSignal.timeout(LOADING_MS) })
  .then((response) => response.text())
  .then(loadWeights);
// Each job reports a failure to the page.
loaded.catch(() => {});

addEventListener("message", async ({ data: { id, name, values } }) => {
  try {
    await loaded;
    const result = Reflect.apply(jobs[/** @type {keyof Jobs} */ (name)], null, values);
    postMessage({ id, result });
  } catch (error) {
    postMessage({ id, error: `${error}` });
  }
});
