// A device's copy of one of its player's solo games: the cards, the commands, and what was sent.

import { site } from "../api/site.js";
import { stateOf } from "../rules/game.js";
import { NO_HELP } from "./help.js";
import { gameAfter, NO_COMMANDS } from "./line.js";

/**
 * @typedef {import("../api/protocol.js").Command} Command
 * @typedef {import("../api/protocol.js").Snapshot} Snapshot
 */

/**
 * Only changes.js makes one copy from another. Browsers keep copies across releases, so a field may
 * be added but never changed.
 * @typedef {object} Copy
 * @property {string} key its name on the device, which never changes
 * @property {string} id the server's, or a stand-in while the server does not have the game
 * @property {string[]} formerIds
 * @property {string} idempotencyKey makes it on the server, and makes it again if it is lost
 * @property {{by: "restart" | "branch", id: string} | null} source the game that it is made from
 * @property {string} base the path of the site that stored it
 * @property {1 | 2 | 4} suits
 * @property {string | null} number
 * @property {string} [proof]
 * @property {import("../rules/moves.js").Position} start
 * @property {import("./line.js").Line} line
 * @property {number} sent how many commands the server has stored
 * @property {number} version the server's, with those commands
 * @property {string | null} after the server's id for the last of them, if it has one
 * @property {number} elapsed the clock, in milliseconds
 * @property {import("./help.js").Help} help
 * @property {import("./help.js").Help} helpSent as much of it as the server is known to have
 * @property {number} [hintedAt] how many commands there were at the last hint
 * @property {Snapshot["game"]} info
 * @property {Snapshot["you"]} you
 * @property {boolean} assisted
 * @property {boolean} shared
 * @property {Omit<import("./source.js").Result, "time_ms">} [records] as the device judged its win
 * @property {string | null} [overtaken] the game that it branched from, until the player is told
 * @property {number} [playedAt] when a command was last made on this device
 * @property {number} openedAt
 */

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

const pageId = randomId();
let commandsNamed = 0;
/** The server keeps every id, and those that differ only in a count pack small. */
export const newCommandId = () => `${pageId}.${(commandsNamed += 1)}`;

/** @param {Command} command */
export const isFromThisPage = ({ id }) => !!id?.startsWith(`${pageId}.`);

/** No id of the server's has a dash. */
export const standInId = () => `local-${randomId()}`;

/** @param {{id: string}} game */
export const isOnServer = ({ id }) => !id.startsWith("local-");

export const NOTHING_SENT = { sent: 0, version: 0, after: null, helpSent: NO_HELP };

/**
 * @param {Pick<Copy, "id" | "suits" | "number" | "start" | "info" | "you" | "openedAt"> & Partial<Copy>} facts
 * @returns {Copy}
 */
export const newCopy = (facts) => ({
  ...NOTHING_SENT,
  key: facts.id,
  formerIds: [],
  idempotencyKey: facts.id,
  source: null,
  base: site.base,
  line: NO_COMMANDS,
  elapsed: 0,
  help: NO_HELP,
  assisted: false,
  shared: false,
  ...facts,
});

/** @param {Copy} copy */
export const unsent = (copy) => copy.line.length - copy.sent;

/** Whether the game goes on in the copy, and not on the server with a partner. @param {Copy} copy */
export const isPlayable = (copy) => copy.you.can_play_locally || unsent(copy) > 0;

/** How many commands led to a state, undos included. @param {{moves: number, undos: number}} state */
export const commandCount = ({ moves, undos }) => moves + 2 * undos;

/** What a command does, without its id and conditions. @param {Command} command @returns {Command} */
export const actionOf = (command) =>
  command.type === "move"
    ? { type: "move", from: command.from, to: command.to, count: command.count }
    : { type: command.type };

/** @param {Copy} copy */
export const gameOf = ({ start, line }) => gameAfter(start, line);

/** With no hidden card, and the clock stopped. @param {Copy} copy */
export function visibleState(copy) {
  const { suits, number, assisted, shared, elapsed } = copy;
  const facts = { suits, number, assisted, shared, clock: { elapsed_ms: elapsed, since: null } };
  return /** @type {Snapshot["state"]} */ ({ ...stateOf(gameOf(copy)), ...facts });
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
