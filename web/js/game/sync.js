// Brings the server up to date with the device's copies, in the order in which they were played.

import { api, ApiError, failedWith, holdRequests, mayPass } from "../api/http.js";
import { whoAmI } from "../player/session.js";
import { numberedDeal } from "../rules/deals.js";
import {
  commandCount,
  commonLength,
  factsOf,
  newCommandId,
  newCopy,
  outgoing,
  randomId,
  unsent,
} from "./copy.js";
import {
  deviceRead,
  findCopy,
  holds,
  isOwn,
  noteDeviceChange,
  onDeviceChange,
  ownCopies,
  save,
} from "./device.js";

/**
 * @typedef {import("./copy.js").Copy} Copy
 * @typedef {import("../api/protocol.js").Snapshot} Snapshot
 */

/** These requests are what the others wait for, and a network that passes nothing must not hold them. */
const OWN = { unheld: true, timeout: 15_000 };
const RETRY_MS = 5000;
const FIRST_RETRY_ONLINE_MS = 200;
const LONGEST_AGE_MS = 316_224_000_000;
/** How often one run compares a game, while another device keeps changing it. */
const COMPARISONS = 4;

let batchSize = 1000;
let timer = 0;
let retryMs = RETRY_MS;
/** @type {Promise<void> | null} */
let running = null;
/** The last run could not finish. */
let failing = false;
/** To be compared with the server's log. @type {Set<Copy>} */
const doubted = new Set();
/** To be made on the server even with no command. @type {WeakSet<Copy>} */
const wanted = new WeakSet();
/** What the server will not take. They stay on the device, and let the others by. @type {WeakMap<Copy, unknown>} */
const stalled = new WeakMap();
/** @type {WeakMap<Copy, ApiError["code"]>} */
const refusals = new WeakMap();

export const syncIsFailing = () => failing;

/** The copies that have commands to send, the earliest played first. */
export const waitingCopies = () =>
  ownCopies()
    .filter((copy) => unsent(copy) && !stalled.has(copy))
    .sort((a, b) => playedAt(a, a.sent) - playedAt(b, b.sent));

/** Why the server took commands away from a copy. It says so once. @param {Copy} copy */
export function takeRefusal(copy) {
  const code = refusals.get(copy);
  refusals.delete(copy);
  return code;
}

/** Sends everything. It fails if the server is out of reach, and then tries again by itself. */
function run() {
  running ??= (async () => {
    await deviceRead;
    try {
      await drain();
      failing = false;
      retryMs = RETRY_MS;
    } catch (error) {
      failing = true;
      syncLater();
      throw error;
    } finally {
      running = null;
      noteDeviceChange();
    }
  })();
  return running;
}

export const sync = () => run().catch((error) => error instanceof ApiError || reportError(error));

function syncLater() {
  timer ||= setTimeout(() => ((timer = 0), sync()), retryMs);
  retryMs = Math.min(RETRY_MS, 2 * retryMs);
}

/** The browser may say so before requests pass, or while one from before is still failing. */
function syncOnceOnline() {
  clearTimeout(timer);
  timer = 0;
  retryMs = FIRST_RETRY_ONLINE_MS;
  sync();
}

/** Has a copy compared with the server's game, which may be ahead, behind or gone. @param {Copy} copy */
export function doubt(copy) {
  doubted.add(copy);
  return sync();
}

/**
 * Waits until the server has a game with all its commands.
 * @param {string} id
 * @returns {Promise<string>} the id that the server knows it by
 */
export async function untilSent(id) {
  await deviceRead;
  const copy = findCopy(id);
  if (!copy) return id;
  wanted.add(copy);
  if (unsent(copy) || !copy.onServer || doubted.has(copy)) await run();
  if (stalled.has(copy)) throw stalled.get(copy);
  if (!copy.onServer) throw new ApiError("unauthenticated");
  return copy.id;
}

async function drain() {
  /** @type {Copy[]} */
  const compared = [];
  for (;;) {
    const own = ownCopies().filter((each) => !stalled.has(each));
    const [first, second] = waitingCopies();
    const copy =
      own.find((each) => each.onServer && doubted.has(each)) ??
      first ??
      own.find((each) => !each.onServer && wanted.has(each));
    if (!copy) return;
    try {
      if (!copy.onServer) await create(copy);
      else if (!doubted.has(copy)) await push(copy, second && playedAt(second, second.sent));
      else if (compared.filter((each) => each === copy).length >= COMPARISONS)
        throw new ApiError("stale_version");
      else await (compared.push(copy), compare(copy));
    } catch (error) {
      if (mayPass(error)) throw error;
      await whoAmI();
      if (isOwn(copy)) stalled.set(copy, error);
    }
  }
}

/** @param {Copy} copy @param {number} index */
const playedAt = (copy, index) => copy.commands[index].at ?? copy.info.created_at;

/** @param {number} moment */
const ageOf = (moment) => Math.round(Math.min(LONGEST_AGE_MS, Math.max(0, Date.now() - moment)));

/** @param {Copy} copy */
async function create(copy) {
  // The cookie may be somebody else's by now.
  await whoAmI();
  if (!isOwn(copy)) return;
  const { suits, number, proof, start, source, info } = copy;
  const keyed = { ...OWN, key: copy.idempotencyKey };
  const cards = number && info.kind === "deal" ? { number, proof } : { position: start };
  const made =
    source &&
    (await api
      .post(`/games/{game_id}/${source.by}`, { ...keyed, path: { game_id: source.id } })
      .catch((error) => (mayPass(error) ? Promise.reject(error) : null)));
  const body = /** @type {import("../api/protocol.js").NewGame} */ ({
    suits,
    ...cards,
    age_ms: ageOf(info.created_at),
  });
  const snapshot = made ?? (await api.post("/games", { ...keyed, body }));
  // A branch leaves its old id to the game that overtook it.
  if (snapshot.id !== copy.id && source?.id !== copy.id) copy.formerIds.push(copy.id);
  Object.assign(copy, factsOf(snapshot), { id: snapshot.id, onServer: true });
  if (commandCount(snapshot.state)) doubted.add(copy);
  save(copy);
}

/** @param {Copy} copy @param {number} [until] when another game's next command was played */
async function push(copy, until = Infinity) {
  const { id, sent, hints } = copy;
  let end = sent + 1;
  while (end < Math.min(copy.commands.length, sent + batchSize) && playedAt(copy, end) <= until)
    end += 1;
  const commands = Array.from({ length: end - sent }, (_, i) => outgoing(copy, sent + i));
  try {
    const body = { commands, hints, age_ms: ageOf(playedAt(copy, end - 1)) };
    const snapshot = await api.post("/games/{game_id}/batch", {
      ...OWN,
      path: { game_id: id },
      body,
    });
    if (copy.id !== id) return;
    if (end > copy.sent) Object.assign(copy, { sent: end, version: snapshot.version });
    if (commandCount(snapshot.state) > copy.commands.length) doubted.add(copy);
    save(Object.assign(copy, factsOf(snapshot), { hintsSent: hints }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const index = error.problem?.index ?? null;
    if (["stale_version", "not_found", "forbidden"].includes(error.code)) doubted.add(copy);
    else if (index !== null) cut(copy, sent + index, error.code);
    else if (error.code === "too_large" && commands.length > 1) batchSize = commands.length >> 1;
    else throw error;
  }
}

/** The server is the judge. @param {Copy} copy @param {number} length @param {ApiError["code"]} code */
function cut(copy, length, code) {
  refusals.set(copy, code);
  save(Object.assign(copy, { commands: copy.commands.slice(0, length), cuts: copy.cuts + 1 }));
}

/** @param {string} game_id */
async function fetchLog(game_id) {
  const page = (/** @type {string} */ cursor) =>
    api.get("/games/{game_id}/log", { ...OWN, path: { game_id }, query: { cursor } });
  let log = await page("0");
  while (log.next_cursor) {
    const next = await page(log.next_cursor);
    log = { ...next, commands: log.commands.concat(next.commands) };
  }
  return log;
}

/** @param {Copy} copy */
async function compare(copy) {
  const { id, sent } = copy;
  const snapshot = await api
    .get("/games/{game_id}", { ...OWN, path: { game_id: id } })
    .catch((error) => (failedWith(error, "not_found") ? null : Promise.reject(error)));
  const isOurs = snapshot?.you.role === "owner" && snapshot.you.player_id === copy.you.player_id;
  const log = isOurs ? await fetchLog(id) : await whoAmI().then(() => null);
  // The socket or another tab has overtaken these answers.
  if (copy.id !== id || (copy.sent !== sent && copy.sent > (log?.commands.length ?? 0))) return;
  doubted.delete(copy);
  if (!isOwn(copy)) return;
  if (!snapshot || !log) return makeAnew(copy, {});

  const common = commonLength(copy.commands, log.commands);
  if (common < Math.min(copy.commands.length, log.commands.length)) {
    const idempotencyKey = `${copy.key}.${id}`.slice(-200);
    return makeAnew(copy, { source: { by: "branch", id }, overtaken: id, idempotencyKey });
  }
  const stored = log.commands.map((command, i) => ({ ...command, at: copy.commands[i]?.at }));
  save(
    Object.assign(copy, factsOf(snapshot), {
      commands: [...stored, ...named(copy.commands.slice(stored.length))],
      sent: stored.length,
      version: log.version,
      hinted: copy.hinted || log.hinted,
      hintsTaken: log.hinted && !copy.hinted ? null : copy.hintsTaken,
      elapsed: Math.max(copy.elapsed, stored.at(-1)?.elapsed_ms ?? 0),
    }),
  );
}

/** A program's commands may have no id, and are not safe to send without one. @param {Copy["commands"]} commands */
const named = (commands) =>
  commands.map((command) => ({ ...command, id: command.id ?? newCommandId() }));

/** @param {Copy} copy @param {Partial<Copy>} changes */
function makeAnew(copy, changes) {
  wanted.add(copy);
  const nothingSent = { onServer: false, sent: 0, version: 0, hintsSent: 0 };
  save(Object.assign(copy, nothingSent, { commands: named(copy.commands) }, changes));
}

/** Gives another player's unsent game to this one. @param {Copy} copy @param {import("../api/protocol.js").Player} owner */
export function takeOver(copy, owner) {
  const you = { ...copy.you, player_id: owner.id };
  save(Object.assign(copy, { you, info: { ...copy.info, owner }, source: null }));
  return doubt(copy);
}

/**
 * Makes a copy of a game that the player may play locally. It is not saved yet.
 * @param {Omit<Snapshot, "type" | "now">} snapshot
 */
export async function download(snapshot) {
  const { id, state, version } = snapshot;
  const { suits, number } = state;
  const { position, commands, ...log } =
    number && snapshot.game.kind === "deal" && !commandCount(state)
      ? { position: numberedDeal(suits, number), commands: [], version, hinted: false }
      : await fetchLog(id);
  return newCopy({
    ...factsOf(snapshot),
    key: holds(id) ? `${id}.${randomId()}` : id,
    id,
    suits,
    number,
    start: position,
    onServer: true,
    commands,
    sent: commands.length,
    version: log.version,
    hinted: log.hinted,
    hintsTaken: log.hinted ? null : 0,
    elapsed: Math.max(state.clock.elapsed_ms, commands.at(-1)?.elapsed_ms ?? 0),
  });
}

/** From now on, no request asks about a game or the player before the server has their commands. */
export function startSyncing() {
  holdRequests(async (route, parts) => {
    if (/^\/(me\b|sessions(\/preview)?$)/.test(route)) await sync();
    /** @param {any} values */
    const withSentId = async (values) =>
      values?.game_id ? { ...values, game_id: await untilSent(values.game_id) } : values;
    return { ...parts, path: await withSentId(parts.path), body: await withSentId(parts.body) };
  });
  addEventListener("online", syncOnceOnline);
  // The tab that made a command sends it, unless that tab closes first.
  onDeviceChange(() => waitingCopies().length && syncLater());
  sync();
}
