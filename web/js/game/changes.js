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
 * @typedef {{key: string, id?: string, point?: Point}} Target a copy that still has that id and point
 * @typedef {Omit<Copy, "line"> & Pick<Stretch, "commands">} Flat a copy as it is stored
 * @typedef {{type: "all", copies: Flat[]}
 *   | {type: "add", copy: Flat}
 *   | {type: "play"} & Stretch
 *   | {type: "confirm", version: number, after: string | null} & Stretch
 *   | {type: "refuse"} & Required<Target>
 *   | {type: "update", fields: Partial<Copy>} & Target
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
  if (change.type === "add") return add(copies, change.copy);
  if (change.type === "update") return update(copies, change, change.fields);
  if (change.type === "play") return play(copies, change);
  if (change.type === "confirm") {
    const { key, identity, from, commands, version, after } = change;
    const point = commands.reduce(append, from);
    const sent = { sent: point.length, version, after };
    return update(play(copies, change), { key, id: identity.id, point }, sent);
  }
  const [copy] = meantBy(copies, change);
  if (copy && change.type === "refuse" && copy.sent < change.point.length)
    return update(copies, change, { line: upTo(copy.line, change.point.length - 1) });
  if (copy?.key === change.key && change.type === "forget" && (change.evenUnsent || !unsent(copy)))
    return copies.filter((each) => each !== copy);
  return copies;
}

/** @param {string} key */
const rootOf = (key) => key.split("~")[0];

/** The copy that a change names, and then any that have parted from it. @param {Copy[]} copies @param {Target} target */
function meantBy(copies, { key, id, point = NO_COMMANDS }) {
  const isKin = (/** @type {Copy} */ copy) => copy.key !== key && rootOf(copy.key) === rootOf(key);
  return [...copies.filter((copy) => copy.key === key), ...copies.filter(isKin)].filter(
    (copy) => (!id || copy.id === id) && (!point.length || reaches(copy.line, point)),
  );
}

/** Two tabs may each add the same game. @param {Copy[]} copies @param {Flat} flat */
function add(copies, flat) {
  if (!copies.some(({ key }) => key === flat.key)) return [...copies, unflatten(flat)];
  const played = play(copies, { ...flat, identity: identityOf(flat), from: NO_COMMANDS });
  const { key, commands, help, elapsed } = flat;
  return update(played, { key, point: lineOf(commands) }, { help, elapsed });
}

/** The clock never goes back, and help is never taken away. @param {Copy[]} copies @param {Target} target @param {Partial<Copy>} fields */
function update(copies, target, fields) {
  const [old] = meantBy(copies, target);
  if (!old) return copies;
  // The server's state tells of the solver and of partners, which a restored backup may forget.
  const told = { solver: old.assisted || fields.assisted, partner: old.shared || fields.shared };
  const copy = { ...old, ...fields, help: addHelp(addHelp(old.help, fields.help ?? {}), told) };
  copy.elapsed = Math.max(copy.elapsed, old.elapsed, copy.line.last?.elapsed_ms ?? 0);
  return copies.map((each) => (each === old ? copy : each));
}

/**
 * If two tabs played on from one point, the later line parts from the copy and becomes another.
 * Sync then treats the two as it would two devices.
 * @param {Copy[]} copies
 * @param {Stretch} stretch
 */
function play(copies, { key, identity, from, commands }) {
  const family = meantBy(copies, { key, point: from });
  if (!family.length) return copies;
  const line = commands.reduce(append, upTo(family[0].line, from.length));
  const played = { line, playedAt: line.last?.at ?? family[0].playedAt };
  for (const copy of family) {
    if (reaches(copy.line, line)) return copies;
    if (reaches(line, copy.line)) return update(copies, { key: copy.key }, played);
  }
  const parted = { ...identity, ...NOTHING_SENT, ...played, key: `${rootOf(key)}~${line.hash}` };
  return [...copies, { ...family[0], ...parted, formerIds: [], overtaken: null }];
}
