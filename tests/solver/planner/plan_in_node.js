// Prints what the browser's planner answers to each question on standard input.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import * as advice from "../../../web/js/planner/advice.js";
import { loadWeights } from "../../../web/js/planner/value.js";

loadWeights(readFileSync(process.argv[2], "utf8"));
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  console.log(JSON.stringify(advice[name](...values)));
}
