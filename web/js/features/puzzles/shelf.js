// What the device keeps of the puzzles: a supply, the player's rating, and results not yet sent.

import { api, ApiError, ifReachable, mayPass } from "../../api/http.js";
import { asPlayer, knownPlayer, whoAmI } from "../../player/session.js";
import { recall, remember, settings } from "../../player/settings.js";

/**
 * @typedef {import("../../api/protocol.js").Puzzle} Puzzle
 * @typedef {import("../../api/protocol.js").PuzzleVerdict} Verdict
 * @typedef {import("../../rules/table.js").Move} Move
 *
 * Browsers keep this across releases, so a field may be added but never changed.
 * @typedef {object} Shelf
 * @property {string | null} player whose it is; null until the browser has a player
 * @property {number | null} rating the server's last word
 * @property {1 | 2 | 4 | "any" | null} suits null follows the player's games
 * @property {Puzzle[]} supply
 * @property {Puzzle | null} current the one on the table
 * @property {number} level the rating of the puzzle to take from the supply next
 * @property {string[]} tried the latest ids
 * @property {{id: string, moves: Move[]}[]} unsent oldest first
 */

const SUPPLY = 36;
const LOW_SUPPLY = 12;
/** A puzzle this near the level suits the player. */
const NEAR = 250;
const FIRST_LEVEL = 1230;
/** Two steps up for each one down is where two puzzles in three are solved. */
const [STEP_UP, STEP_DOWN] = [40, 80];
const MOST_TRIED = 300;
/** How long a player waits for the server's choice before the supply is used. */
const PATIENCE_MS = 800;
const REQUEST_MS = 15_000;

/** Stands in for the browser's storage where that is blocked. @type {Shelf | null} */
let inMemory = null;
/** The server's choice of the next puzzle, asked for ahead. @type {Promise<Puzzle> | null} */
let upcoming = null;
/** @type {Promise<unknown>} */
let sending = Promise.resolve();
/** @type {Map<string, (verdict: Verdict) => void>} */
const awaited = new Map();

/** Read anew each time, since another tab may have changed it. @returns {Shelf} */
export function shelf() {
  const player = knownPlayer()?.id ?? null;
  const kept = recall("puzzles") ?? inMemory;
  const isOwn = kept && (kept.player === null || kept.player === player);
  const empty = { rating: null, suits: null, supply: [], current: null, tried: [], unsent: [] };
  return { ...empty, level: FIRST_LEVEL, ...(isOwn && kept), player };
}

/** @param {Partial<Shelf>} changes */
function change(changes) {
  inMemory = { ...shelf(), ...changes };
  remember("puzzles", inMemory);
  if (recall("puzzles")) inMemory = null;
}

export const chosenSuits = () => shelf().suits ?? settings.suits;

/** @param {NonNullable<Shelf["suits"]>} suits */
export function chooseSuits(suits) {
  upcoming = null;
  change({ suits });
}

function suitsQuery() {
  const suits = chosenSuits();
  return suits === "any" ? {} : { suits };
}

/** @param {Puzzle} puzzle */
const hasChosenSuits = ({ suits }) => [suits, "any"].includes(chosenSuits());

/** @param {string} id */
export const wasTried = (id) => shelf().tried.includes(id);

async function restock() {
  const { supply, level } = shelf();
  const suitable = supply.filter((it) => hasChosenSuits(it) && Math.abs(it.rating - level) < NEAR);
  if (suitable.length >= LOW_SUPPLY) return;
  const query = { ...suitsQuery(), limit: SUPPLY };
  const { items } = await api.get("/puzzles", { query, timeout: REQUEST_MS });
  if (!items.length) return;
  // The server spreads them around the player's level, and it knows that best.
  change({
    supply: items.filter(({ id }) => !wasTried(id)),
    level: items[items.length >> 1].rating,
  });
}

/** @param {Shelf["unsent"][number]} result */
async function send({ id, moves }) {
  const request = { path: { puzzle_id: id }, body: { moves }, timeout: REQUEST_MS };
  // A result that the server will never take must not hold up the others.
  const verdict = await asPlayer(() => api.post("/puzzles/{puzzle_id}/attempts", request)).catch(
    (error) => (mayPass(error) ? Promise.reject(error) : null),
  );
  const { unsent, rating } = shelf();
  change({ unsent: unsent.filter((each) => each.id !== id), rating: verdict?.rating ?? rating });
  if (verdict) awaited.get(id)?.(verdict);
  awaited.delete(id);
}

/** In the order played, and one run at a time. Sending a result twice rates it only once. */
function sendResults() {
  async function sendAll() {
    for (let result; (result = shelf().unsent[0]);) await send(result);
  }
  return (sending = sending.then(sendAll, sendAll));
}

/**
 * Sends results and fills the supply, now and whenever a connection returns.
 * @param {AbortSignal} signal
 * @param {() => unknown} [onSent]
 */
export function catchUp(signal, onSent) {
  const run = () => sendResults().then(onSent).then(restock).catch(ignoreRefusal);
  addEventListener("online", run, { signal });
  run();
}

/** The device goes on with what it has. @param {unknown} error */
function ignoreRefusal(error) {
  if (!(error instanceof ApiError)) throw error;
}

/** Asks the server for the rating, unless it has yet to hear of some results. */
export async function refreshRating() {
  if (!(knownPlayer() ?? (await whoAmI().catch(ignoreRefusal)))) return;
  const before = shelf().tried.at(-1);
  const ratings = await api.get("/me/ratings").catch(ignoreRefusal);
  const { tried, unsent } = shelf();
  if (ratings && !unsent.length && tried.at(-1) === before)
    change({ rating: ratings.puzzles.rating });
}

/**
 * Keeps a first attempt, and sends it.
 * @param {Puzzle} puzzle
 * @param {Move[]} moves
 * @param {boolean} solved
 * @param {(verdict: Verdict) => void} onVerdict is called once the server has it, however late
 * @returns {Promise<boolean>} whether it could be sent now
 */
export async function report({ id }, moves, solved, onVerdict) {
  const { supply, level, tried, unsent } = shelf();
  change({
    supply: supply.filter((each) => each.id !== id),
    level: level + (solved ? STEP_UP : -STEP_DOWN),
    tried: [...tried, id].slice(-MOST_TRIED),
    unsent: [...unsent, { id, moves }],
  });
  awaited.set(id, onVerdict);
  const sent = sendResults();
  (upcoming = sent.then(askForNext)).catch(ignoreRefusal);
  return sent.then(
    () => true,
    () => false,
  );
}

const askForNext = () => api.get("/puzzles/next", { query: suitsQuery(), timeout: REQUEST_MS });

function fromSupply() {
  const { supply, level, current } = shelf();
  const others = supply.filter(({ id }) => id !== current?.id);
  const gap = (/** @type {Puzzle} */ puzzle) => Math.abs(puzzle.rating - level);
  const choices = others.some(hasChosenSuits) ? others.filter(hasChosenSuits) : others;
  return choices.sort((a, b) => gap(a) - gap(b)).at(0);
}

/** The server's choice if it comes soon, and otherwise the supply's. It becomes the current one. */
export async function takeNext() {
  const asked = upcoming?.catch(askForNext) ?? askForNext();
  upcoming = null;
  asked.catch(ignoreRefusal);
  const spare = fromSupply();
  const chosen = spare ? await ifReachable(asked, PATIENCE_MS) : await asked;
  // The server may choose one whose result is still on this device.
  const puzzle = /** @type {Puzzle} */ (spare && (!chosen || wasTried(chosen.id)) ? spare : chosen);
  change({ current: puzzle });
  return puzzle;
}

/** From the device if it is there. It becomes the current one. @param {string} id or "daily" */
export async function takeById(id) {
  const { supply, current } = shelf();
  const puzzle =
    [current, ...supply].find((each) => each?.id === id) ??
    (await (id === "daily"
      ? api.get("/puzzles/daily")
      : api.get("/puzzles/{puzzle_id}", { path: { puzzle_id: id } })));
  change({ current: puzzle });
  return puzzle;
}
