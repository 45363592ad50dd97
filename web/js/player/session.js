// The player's session. It lives in an HttpOnly cookie, so only the server can say if there is one.

import { api, ApiError, failedWith } from "../api/http.js";
import { recall, remember } from "./settings.js";
import { oneTabAtATime } from "./tab-lock.js";

/** @typedef {import("../api/protocol.js").Player} Player */
/** @typedef {import("../api/protocol.js").CurrentSession} CurrentSession */

/** Whom the server last named to this document. @type {Player | null} */
let player = null;
/** @type {Promise<Player | null> | null} */
let asking = null;
/** @type {Promise<boolean> | null} */
let signingUp = null;
let replaced = false;
let restricted = false;
const events = new EventTarget();

/** Whom the server last named to this browser, for when it cannot be asked. @returns {Player | null} */
export const knownPlayer = () => recall("player") ?? player;

/** @param {Player | null} named */
function setPlayer(named) {
  remember("player", named);
  return (player = named);
}

/** Asks the server, which also renews the cookie. Looking at a page makes nobody a player. */
export function whoAmI() {
  asking ??= Promise.resolve(signingUp)
    .then(() => api.get("/sessions/current"))
    .then((/** @type {CurrentSession} */ session) => {
      restricted = !!session.restricted;
      return setPlayer(session.player);
    })
    .finally(() => (asking = null));
  return asking;
}

/** Whether the last `whoAmI` found that moderation has touched the player. */
export const isRestricted = () => restricted;

/** Renews the cookie, unless the page has done so already. */
export const renewSession = () => player ?? whoAmI().catch(() => null);

/**
 * Makes a player, unless the browser has one.
 * @returns {Promise<boolean>} whether this call made one
 */
export async function signUp() {
  if (player) return false;
  if (!navigator.cookieEnabled) throw new ApiError("no_cookies");
  // The second of two new tabs must send the cookie that the first was given.
  signingUp ??= Promise.allSettled([asking])
    .then(() => oneTabAtATime("spider.sign-up", () => api.post("/sessions/current")))
    .then((/** @type {CurrentSession} */ session) => {
      setPlayer(session.player);
      replaced ||= session.ended;
      return session.created;
    })
    .finally(() => (signingUp = null));
  return signingUp;
}

/** True once, after a new player was made in place of one who was deleted or signed out. */
export function wasReplaced() {
  const was = replaced;
  replaced = false;
  return was;
}

/** This browser now plays as somebody else, or as nobody. @param {Player | null} next */
export function changePlayer(next) {
  setPlayer(next);
  for (const key of [
    "recent",
    "game",
    "previousGame",
    "celebrated",
    "race",
    "tournament",
    "tally",
    "puzzles",
  ])
    remember(key, null);
}

/** Tells when the page's player proves to be gone. @param {() => void} listener @param {AbortSignal} signal */
export const onPlayerGone = (listener, signal) =>
  events.addEventListener("gone", listener, { signal });

/** Call it when the server has disowned the page's player. */
export function playerGone() {
  // Another tab may have signed in as somebody else.
  if (knownPlayer()?.id === player?.id) setPlayer(null);
  player = null;
  events.dispatchEvent(new Event("gone"));
  return new ApiError("unauthenticated");
}

/** Fails unless the browser still plays as the player whom a page shows. @param {Player} shown */
export async function requireStill(shown) {
  if ((await whoAmI())?.id !== shown.id) throw playerGone();
}

/**
 * Makes a request that needs a player, signing up first if there is none. If the page's player has
 * gone meanwhile it fails, so that the page says so; only the next call signs up anew.
 * @template Answer
 * @param {() => Promise<Answer>} request
 */
export async function asPlayer(request) {
  await signUp();
  try {
    return await request();
  } catch (error) {
    throw failedWith(error, "unauthenticated") ? playerGone() : error;
  }
}
