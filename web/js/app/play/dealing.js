// New games: dealt on the device where it can, and made on the server as soon as that answers.

import { api, failedWith, mayPass, within } from "../../api/http.js";
import { newCopy, randomId, snapshotOf, standInId } from "../../game/copy.js";
import { findCopy, forget, isOwn, save } from "../../game/device.js";
import { hasProvenDeal, takeProvenDeal } from "../../game/supply.js";
import { download, syncIsFailing, untilSent } from "../../game/sync.js";
import { asPlayer, knownPlayer, playerGone, signUp } from "../../player/session.js";
import { settings } from "../../player/settings.js";
import { numberedDeal, randomNumber } from "../../rules/deals.js";

/**
 * @typedef {import("../../api/protocol.js").Snapshot} Snapshot
 * @typedef {import("../../api/protocol.js").Player} Player
 * @typedef {import("../../game/copy.js").Copy} Copy
 */

/** How long the server is waited for, when it would do better than the device. */
export const SERVER_MS = 5000;
/** How long a new game waits for its id, which spares the page a change of it. */
const ID_MS = 150;

/**
 * @param {Player} owner
 * @param {Pick<Copy, "suits" | "number" | "start"> & Partial<Copy>} cards
 * @param {Partial<Copy["info"]>} info
 */
function begin(owner, cards, info = {}) {
  const copy = newCopy({
    ...cards,
    id: standInId(),
    info: {
      kind: "deal",
      solo: true,
      owner,
      created_at: Date.now(),
      winnable: false,
      difficulty: null,
      listed: false,
      undo: true,
      race_id: null,
      tournament_id: null,
      challenge_id: null,
      computer: null,
      day: null,
      ranked: false,
      ...info,
    },
    you: {
      player_id: owner.id,
      role: "owner",
      blind: false,
      can_hint: true,
      can_reveal: true,
      can_suggest: false,
      can_invite: true,
      can_resign: false,
      can_list: true,
      can_play_locally: true,
    },
  });
  save(copy);
  return snapshotOf(copy);
}

/** @param {string} number */
const cardsOf = (number) => ({
  suits: settings.suits,
  number,
  start: numberedDeal(settings.suits, number),
});

const chosenGrade = () => (["any", "winnable"].includes(settings.deal) ? undefined : settings.deal);

/** Gives the server a moment to make a game that was begun here. @param {Snapshot} snapshot */
async function registered(snapshot) {
  const copy = findCopy(snapshot.id);
  if (!copy || syncIsFailing()) return snapshot;
  await within(ID_MS, untilSent(copy.id)).catch((error) => {
    if (mayPass(error)) return;
    forget(copy);
    throw isOwn(copy) ? error : playerGone();
  });
  return snapshotOf(copy);
}

/** As near to the player's last choice as the device's supply allows. @param {Player} owner */
export function dealHere(owner) {
  const { suits, deal } = settings;
  const proven = deal !== "any" && (takeProvenDeal(suits, chosenGrade()) ?? takeProvenDeal(suits));
  if (!proven) return begin(owner, cardsOf(randomNumber()));
  const { number, proof, difficulty } = proven;
  return begin(owner, { ...cardsOf(number), proof }, { winnable: true, difficulty });
}

/** Deals a game as the player last chose. @returns {Promise<Snapshot>} */
export async function dealGame({ newcomer = false } = {}) {
  const player = knownPlayer();
  if (!player || newcomer) return dealOnServer(newcomer);
  if (settings.deal === "any" || hasProvenDeal(settings.suits, chosenGrade()))
    return registered(dealHere(player));
  const dealt = await within(SERVER_MS, dealOnServer(false)).catch((error) =>
    failedWith(error, "offline") || failedWith(error, "unavailable") ? null : Promise.reject(error),
  );
  return dealt ?? dealHere(player);
}

/** @param {boolean} newcomer */
async function dealOnServer(newcomer) {
  const { suits, deal } = settings;
  const isNew = (await signUp()) || newcomer;
  // A newcomer's first deal is an easy one.
  const difficulty = deal === "winnable" ? (isNew ? "easy" : undefined) : deal;
  const body = difficulty === "any" ? { suits, winnable: false } : { suits, difficulty };
  const key = randomId();
  const snapshot = await asPlayer(() => api.post("/games", { body, key }));
  save({ ...(await download(snapshot)), idempotencyKey: key });
  return snapshot;
}

/** @param {string} number */
export async function dealByNumber(number) {
  const player = knownPlayer();
  if (player) return registered(begin(player, cardsOf(number)));
  return asPlayer(() => api.post("/games", { body: { suits: settings.suits, number } }));
}

/** The same cards, as a new game. @param {string} id */
export async function dealAgain(id) {
  const copy = findCopy(id);
  if (!copy) return asPlayer(() => api.post("/games/{game_id}/restart", { path: { game_id: id } }));
  const { suits, number, proof, start, assisted, info } = copy;
  const { owner, winnable, difficulty } = info;
  /** @type {Copy["source"]} */
  const source = copy.onServer
    ? { by: "restart", id: copy.id }
    : copy.source && { ...copy.source, by: "restart" };
  const kind = info.kind === "deal" ? "deal" : "fork";
  const cards = { suits, number, proof, start, assisted, source };
  return registered(begin(owner, cards, { kind, winnable, difficulty }));
}
