// Proven deals that the device keeps, so that a new game needs no server.

import { api } from "../api/http.js";
import { recall, remember } from "../player/settings.js";

/** @typedef {import("../api/protocol.js").ProvenNumber} ProvenNumber */

/** Of each suit count and grade. */
const FULL = 15;
const LOW = 12;
const SUITS = /** @type {const} */ ([1, 2, 4]);
const GRADES = /** @type {const} */ (["easy", "medium", "hard"]);

/** @returns {ProvenNumber[]} */
function supply() {
  const kept = recall("deals");
  return Array.isArray(kept) ? kept : [];
}

/** @param {number} suits @param {string} [difficulty] by default, any */
const stock = (suits, difficulty) =>
  supply().filter(
    (deal) => deal.suits === suits && (!difficulty || deal.difficulty === difficulty),
  );

/** @param {number} suits @param {string} [difficulty] */
export const hasProvenDeal = (suits, difficulty) => stock(suits, difficulty).length > 0;

/** @param {number} suits @param {string} [difficulty] @returns {ProvenNumber | undefined} */
export function takeProvenDeal(suits, difficulty) {
  const deals = stock(suits, difficulty);
  const taken = deals[Math.floor(Math.random() * deals.length)];
  if (taken)
    remember(
      "deals",
      supply().filter(({ proof }) => proof !== taken.proof),
    );
  return taken;
}

export async function topUpDeals() {
  /** @param {import("../api/protocol.js").DealsWanted} body */
  async function add(body) {
    const { items } = await api.post("/deals", { body });
    const byProof = new Map([...supply(), ...items].map((deal) => [deal.proof, deal]));
    remember("deals", [...byProof.values()]);
  }
  if (!supply().length) await add({ count: FULL });
  // Without storage they would be asked for in vain.
  if (!supply().length) return;
  for (const suits of SUITS)
    for (const difficulty of GRADES) {
      const { length } = stock(suits, difficulty);
      if (length < LOW) await add({ suits, difficulty, count: FULL - length });
    }
}
