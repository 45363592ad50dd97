// Plays each game on standard input by the browser's rules, and prints what every command led to.

import { createInterface } from "node:readline";
import { numberedDeal } from "../../web/js/rules/deals.js";
import { act, beginGame, stateOf } from "../../web/js/rules/game.js";
import { IllegalMove } from "../../web/js/rules/moves.js";

for await (const line of createInterface({ input: process.stdin })) {
  const { suits, number, position, commands } = JSON.parse(line);
  const start = position ?? numberedDeal(suits, number);
  let game = beginGame(start);
  const results = [stateOf(game)];
  for (const command of commands) {
    try {
      game = act(game, command);
      results.push(stateOf(game));
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      results.push(error.code);
    }
  }
  console.log(JSON.stringify({ start, results }));
}
