// New games: dealt on the device where it can, and made on the server as soon as that answers.

import { api, failedWith, mayPass, within } from "../../api/http.js";
import { isOnServer, newCopy, randomId, snapshotOf, standInId } from "../../game/copy.js";
import { forget, journal, sync } from "../../game/device.js";
import { NO_HELP } from "../../game/help.js";
import { hasProvenDeal, takeProvenDeal } from "../../game/supply.js";
import { isAssistedDeal } from "../../game/tally.js";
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
    assisted: cards.assisted || isAssistedDeal(cards),
    id: standInId(),
    openedAt: Date.now(),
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
  journal.add(copy);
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
  const copy = journal.find(snapshot.id);
  if (!copy || sync.failing) return snapshot;
  await within(ID_MS, sync.untilSent(copy.id)).catch((error) => {
    if (mayPass(error)) return;
    const isOwn = journal.get(copy.key);
    forget([copy], true);
    throw isOwn ? error : playerGone();
  });
  return snapshotOf(journal.get(copy.key) ?? copy);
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
  await sync.download(snapshot, key);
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
  const copy = journal.find(id);
  if (!copy) return asPlayer(() => api.post("/games/{game_id}/restart", { path: { game_id: id } }));
  const { suits, number, proof, start, help, info } = copy;
  const { owner, winnable, difficulty } = info;
  /** @type {Copy["source"]} */
  const source = isOnServer(copy)
    ? { by: "restart", id: copy.id }
    : copy.source && { ...copy.source, by: "restart" };
  const kind = info.kind === "deal" ? "deal" : "fork";
  // What the solver showed of these cards still helps, and a fork still begins part of the way in.
  // On a shared board it may be a partner who asked, and the server knows who did.
  const assisted = (copy.assisted || help.solver) && !help.partner;
  const elsewhere = help.elsewhere && info.kind !== "import";
  const kept = { ...NO_HELP, solver: assisted, elsewhere };
  const cards = { suits, number, proof, start, assisted, help: kept, source };
  return registered(begin(owner, cards, { kind, winnable, difficulty }));
}
