// From one state to the next: by the server's patch, or by a forecast of it, so that play never
// waits for the network. The server alone judges a command; its state replaces every forecast.

import { finishesSet } from "../rules/cards.js";
import { canDeal, rankedTargets } from "../rules/table.js";

/**
 * @typedef {import("../api/protocol.js").State} State
 * @typedef {import("../api/protocol.js").Command} Command
 */

/**
 * @param {State} state
 * @param {Command} command
 * @param {State[]} line the states that undo and redo reach, by their number of moves
 * @returns {{state: State, sure: boolean}} not `sure` if the server's answer may change what can
 *   be played next in ways that the player is about to see: a deal, a finished set, a blind undo
 */
export function forecast(state, command, line) {
  if (command.type === "move") {
    const { from, to, count } = command;
    const columns = state.columns.map(({ down, up }) => ({ down, up: [...up] }));
    columns[to].up.push(...columns[from].up.splice(-count));
    const targets = rankedTargets(columns);
    const next = {
      ...state,
      columns,
      targets,
      moves: state.moves + 1,
      can_undo: true,
      can_redo: false,
    };
    return { state: next, sure: !finishesSet(columns[to].up) };
  }
  if (command.type === "deal") {
    if (!canDeal(state)) return { state, sure: false };
    const columns = state.columns.map(({ down, up }) => ({ down, up: [...up, null] }));
    const next = {
      ...state,
      columns,
      deals_left: state.deals_left - 1,
      moves: state.moves + 1,
      can_undo: true,
    };
    return { state: next, sure: false };
  }
  const undo = command.type === "undo";
  const known = line[state.moves + (undo ? -1 : 1)];
  if (!known) return { state, sure: false };
  const { clock, undos, assisted, shared } = state;
  const can_redo = undo || !!line[known.moves + 1];
  return { state: { ...known, clock, undos, assisted, shared, can_redo }, sure: true };
}

/**
 * Notes a state in the line that undo and redo walk along. A move or a deal ends what could be
 * redone.
 * @param {State[]} line
 * @param {State} state
 * @param {Command | null} [command] the one that led to it
 */
export function extendLine(line, state, command) {
  if (command?.type === "move" || command?.type === "deal") line.length = state.moves;
  line[state.moves] = state;
}

/**
 * Applies a diff's JSON Patch, leaving the old state untouched.
 * @param {State} state
 * @param {{op: string, path: string, value?: unknown}[]} patch
 * @returns {State}
 */
export function applyPatch(state, patch) {
  const holder = { "": structuredClone(state) };
  for (const { op, path, value } of patch) {
    const keys = path.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = keys.pop() ?? "";
    const parent = keys.reduce((/** @type {any} */ node, key) => node[key], holder);
    const index = last === "-" ? parent.length : Number(last);
    if (op === "add" && Array.isArray(parent)) parent.splice(index, 0, value);
    else if (op === "remove" && Array.isArray(parent)) parent.splice(index, 1);
    else if (op === "remove") delete parent[last];
    else if (op === "replace" || op === "add") parent[last] = value;
    else throw new Error(`Unsupported patch operation: ${op}`);
  }
  return holder[""];
}

/** Whether a guessed card was set to another. @param {import("../api/protocol.js").GameServerMessage} message */
export const isCorrection = (message) =>
  message.type === "diff" &&
  !message.command &&
  message.patch.some(({ path }) => path.startsWith("/columns"));
