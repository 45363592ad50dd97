// Every way in which the device's copies can change. A change is plain data, and this is a pure fold.
// A change may come twice, or after one from another tab that its maker had not seen. So each names
// the point or the id that it was made for, and does nothing if that has gone.

import { NOTHING_SENT, unsent } from "./copy.js";
import { addHelp } from "./help.js";
import { append, commandsAfter, lineOf, NO_COMMANDS, reaches, upTo } from "./line.js";

/**
 * @typedef {import("./copy.js").Copy} Copy
 * @typedef {import("./line.js").Point} Point
 * @typedef {Pick<Copy, "id" | "idempotencyKey" | "source">} Identity the game that a tab took itself to be at
 * @typedef {{key: string, identity: Identity, from: Point, commands: import("./line.js").Entry[]}} Stretch
 * @typedef {Omit<Copy, "line"> & Pick<Stretch, "commands">} Flat a copy as it is stored
 * @typedef {{type: "all", copies: Flat[]}
 *   | {type: "add", copy: Flat}
 *   | {type: "play"} & Stretch
 *   | {type: "confirm", version: number, after: string | null} & Stretch
 *   | {type: "refuse", key: string, id: string, point: Point}
 *   | {type: "update", key: string, id?: string, fields: Partial<Copy>}
 *   | {type: "forget", key: string, evenUnsent: boolean}} Change
 */

/** @param {Copy} copy @returns {Flat} */
export const flatten = ({ line, ...rest }) => ({ ...rest, commands: commandsAfter(line, 0) });

/** @param {Flat} flat @returns {Copy} */
const unflatten = ({ commands, ...rest }) => ({ ...rest, line: lineOf(commands) });

/** @param {Identity} copy @returns {Identity} */
export const identityOf = ({ id, idempotencyKey, source }) => ({ id, idempotencyKey, source });

/** @param {Copy[]} copies @param {Change} change @returns {Copy[]} */
export function applyChange(copies, change) {
  if (change.type === "all") return change.copies.map(unflatten);
  if (change.type === "play") return play(copies, change);
  if (change.type === "confirm") return confirm(play(copies, change), change);
  if (change.type === "add") {
    const { copy } = change;
    if (!copies.some(({ key }) => key === copy.key)) return [...copies, unflatten(copy)];
    return play(copies, { ...copy, identity: identityOf(copy), from: NO_COMMANDS });
  }
  const copy = copies.find(({ key }) => key === change.key);
  if (!copy || ("id" in change && change.id !== copy.id)) return copies;
  if (change.type === "update") return replace(copies, copy, change.fields);
  if (change.type === "forget" && (change.evenUnsent || !unsent(copy)))
    return copies.filter((each) => each !== copy);
  if (change.type === "refuse" && reaches(copy.line, change.point)) {
    const line = upTo(copy.line, change.point.length - 1);
    return replace(copies, copy, { line, ...(line.length < copy.sent && NOTHING_SENT) });
  }
  return copies;
}

/** Notes that the server has a line. @param {Copy[]} copies @param {Change & {type: "confirm"}} change */
function confirm(copies, { key, identity, from, commands, version, after }) {
  const stored = commands.reduce(append, from);
  const copy = copies.find((each) => each.key === key && each.id === identity.id);
  if (!copy || !reaches(copy.line, stored)) return copies;
  return replace(copies, copy, { sent: stored.length, version, after });
}

/** The clock never goes back, and help is never taken away. @param {Copy[]} copies @param {Copy} old @param {Partial<Copy>} fields */
function replace(copies, old, fields) {
  // The server's state tells of the solver and of partners, which a restored backup may forget.
  const told = { solver: fields.assisted, partner: fields.shared };
  const copy = { ...old, ...fields, help: addHelp(addHelp(old.help, fields.help ?? {}), told) };
  copy.elapsed = Math.max(copy.elapsed, old.elapsed, copy.line.last?.elapsed_ms ?? 0);
  return copies.map((each) => (each === old ? copy : each));
}

/**
 * If two tabs played on from one point, the later line becomes another copy, whose key begins with
 * the same text. Sync then treats the two as it would two devices.
 * @param {Copy[]} copies
 * @param {Stretch} stretch
 */
function play(copies, { key, identity, from, commands }) {
  const [root] = key.split("~");
  const family = [
    ...copies.filter((copy) => copy.key === key),
    ...copies.filter((copy) => copy.key !== key && copy.key.split("~")[0] === root),
  ].filter((copy) => reaches(copy.line, from));
  if (!family.length) return copies;
  const line = commands.reduce(append, upTo(family[0].line, from.length));
  const played = { line, playedAt: line.last?.at ?? family[0].playedAt };
  for (const copy of family) {
    if (reaches(copy.line, line)) return copies;
    if (reaches(line, copy.line)) return replace(copies, copy, played);
  }
  const parted = { ...identity, ...NOTHING_SENT, ...played, key: `${root}~${line.hash}` };
  return [...copies, { ...family[0], ...parted, formerIds: [], overtaken: null }];
}
