// A device's copy of one of its player's solo games: the cards, the commands, and what was sent.

import { act, beginGame, stateOf } from "../rules/game.js";

/**
 * @typedef {import("../api/protocol.js").Command} Command
 * @typedef {import("../api/protocol.js").Snapshot} Snapshot
 * @typedef {Command & {at?: number}} Entry `at` dates and orders what was played on this device
 */

/**
 * Browsers keep these across releases, so a field may be added but never changed.
 * @typedef {object} Copy
 * @property {string} key its name on the device, which never changes
 * @property {string} id the server's, or a stand-in until the server has made the game
 * @property {string[]} formerIds
 * @property {boolean} onServer
 * @property {string} idempotencyKey makes it on the server, and makes it again if it is lost
 * @property {{by: "restart" | "branch", id: string} | null} source the game that it is made from
 * @property {1 | 2 | 4} suits
 * @property {string | null} number
 * @property {string} [proof]
 * @property {import("../rules/moves.js").Position} start
 * @property {Entry[]} commands
 * @property {number} sent how many of them the server has stored
 * @property {number} version the server's, with those commands
 * @property {number} elapsed the clock, in milliseconds
 * @property {number} hints how many the device has given
 * @property {number} hintsSent
 * @property {boolean} [hinted] a hint was taken, here or from the server
 * @property {number | null} [hintsTaken] how many, unless some were taken on another device
 * @property {Snapshot["game"]} info
 * @property {Snapshot["you"]} you
 * @property {boolean} assisted
 * @property {boolean} shared
 * @property {{new_best_time: boolean, new_fewest_moves: boolean, clean?: boolean}} [records] as the
 *   device judged
 * @property {string | null} overtaken the game that it branched from, until the player is told
 * @property {number} savedAt
 * @property {number} revision rises with each save, in any tab
 * @property {number} cuts how often commands were taken away
 */

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

const pageId = randomId();
let commandsNamed = 0;
/** The server keeps every id, and those that differ only in a count pack small. */
export const newCommandId = () => `${pageId}.${(commandsNamed += 1)}`;

/** No id of the server's has a dash. */
export const standInId = () => `local-${randomId()}`;

/**
 * @param {Pick<Copy, "id" | "suits" | "number" | "start" | "info" | "you"> & Partial<Copy>} facts
 * @returns {Copy}
 */
export const newCopy = (facts) => ({
  key: facts.id,
  formerIds: [],
  onServer: false,
  idempotencyKey: facts.id,
  source: null,
  commands: [],
  sent: 0,
  version: 0,
  elapsed: 0,
  hints: 0,
  hintsSent: 0,
  hintsTaken: 0,
  assisted: false,
  shared: false,
  overtaken: null,
  savedAt: 0,
  revision: 0,
  cuts: 0,
  ...facts,
});

/** @param {Copy} copy */
export const unsent = (copy) => copy.commands.length - copy.sent;

/** How many commands led to a state, undos included. @param {{moves: number, undos: number}} state */
export const commandCount = ({ moves, undos }) => moves + 2 * undos;

/** What a command does, without its id and conditions. @param {Command} command @returns {Command} */
export const actionOf = (command) =>
  command.type === "move"
    ? { type: "move", from: command.from, to: command.to, count: command.count }
    : { type: command.type };

/** For how many commands two lines do the same. @param {Command[]} a @param {Command[]} b */
export function commonLength(a, b) {
  const text = (/** @type {Command} */ command) => JSON.stringify(actionOf(command));
  const parting = a.findIndex((each, i) => each !== b[i] && (!b[i] || text(each) !== text(b[i])));
  return parting < 0 ? a.length : parting;
}

/**
 * A command as it is sent: tied to the one before, so that it cannot land on another position.
 * @param {Copy} copy
 * @param {number} index
 * @returns {Command}
 */
export function outgoing({ commands, version }, index) {
  const { id, elapsed_ms } = commands[index];
  const after = commands[index - 1]?.id;
  const condition = after ? { after } : { version: index ? version : 0 };
  return { ...actionOf(commands[index]), id, elapsed_ms, ...condition };
}

/** @param {Copy} copy */
export const gameOf = ({ start, commands }) => commands.reduce(act, beginGame(start));

/** With no hidden card, and the clock stopped. @param {Copy} copy @returns {Snapshot["state"]} */
export function visibleState(copy, game = gameOf(copy)) {
  const { suits, number, assisted, shared, elapsed } = copy;
  const clock = { elapsed_ms: elapsed, since: null };
  return /** @type {Snapshot["state"]} */ ({
    ...stateOf(game),
    suits,
    number,
    assisted,
    shared,
    clock,
  });
}

/** @param {Copy} copy @returns {Snapshot} */
export const snapshotOf = (copy) => ({
  type: "snapshot",
  id: copy.id,
  version: copy.version + unsent(copy),
  now: Date.now(),
  state: visibleState(copy),
  game: copy.info,
  you: copy.you,
});

/** The facts that only the server can change. @param {Pick<Snapshot, "game" | "you" | "state">} snapshot */
export const factsOf = ({ game, you, state: { assisted, shared } }) => ({
  info: game,
  you,
  assisted,
  shared,
});
