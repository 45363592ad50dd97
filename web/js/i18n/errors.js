// What to tell the player about each error code. The server's own `detail` is for programmers.

import { ApiError } from "../api/http.js";
import { wordList } from "./language.js";

/** @type {Record<ApiError["code"] | "profile_replaced" | "banned" | "unlisted" | "name_removed" | "solver_off" | "proxy_host" | "no_sockets", string>} */
export const errorWords = wordList(import.meta.url, {
  same_column: "Those cards are already in that column.",
  not_enough_cards: "Face-down cards cannot move.",
  not_a_run: "Cards move together only in one suit, in descending order.",
  does_not_fit: "A card goes on the next rank up, or into an empty column.",
  stock_empty: "The stock is used up.",
  empty_column: "Fill every empty column before you deal.",
  nothing_to_undo: "There is nothing to undo.",
  nothing_to_redo: "There is nothing to redo.",
  game_over: "This game is over.",
  not_started: "It has not started yet. Wait for the countdown.",
  stale_version: "Another move came first, so yours was taken back.",
  not_winnable: "No earlier position could be proven winnable.",
  cards_hidden: "Some cards are still face down.",
  not_a_guess: "That card has been set already.",
  no_copy_left: "No such card is left.",
  board_full: "This board has no room for another player.",
  race_full: "This race is full.",
  race_started: "This race has already started.",
  race_running: "A race or a round is still running.",
  not_enough_racers: "A race needs at least two players.",
  tournament_full: "This tournament is full.",
  tournament_finished: "This tournament is over.",
  round_running: "Wait for this round to end.",
  unauthenticated: "This profile is gone: it was deleted, or this device was signed out.",
  forbidden: "You may not do that here.",
  access_required: "This server needs its access code.",
  banned: "A moderator has banned you from contests and public lists.",
  unlisted: "A moderator has taken this off the list.",
  name_removed: "A moderator has removed this name. Choose another.",
  solver_off: "This server has no races: its solver, which deals for them, is switched off.",
  proxy_host:
    "This site is set up wrongly: its proxy must pass the Host header with its port. Please tell its owner.",
  no_sockets:
    "The server answers, but live play is blocked: the site’s proxy or your network does not pass WebSockets.",
  not_found: "There is nothing at this link. It may be mistyped, or deleted.",
  method_not_allowed: "The server did not understand. Reload the page.",
  invalid: "The server did not accept that.",
  too_large: "That is more than this server allows.",
  rate_limited: "Too many requests. Wait a moment and try again.",
  internal: "Something went wrong. Please try again.",
  unavailable: "The server is busy. Try again in a moment.",
  no_cookies: "To play, allow cookies for this site. They are how it keeps your games.",
  offline: "No connection to the server.",
  profile_replaced:
    "The server no longer has your profile, or this device signed out. You now play as a new player.",
});

/** @param {unknown} error a code, or anything that was thrown */
export function errorText(error) {
  const code = error instanceof ApiError ? (error.problem?.reason ?? error.code) : error;
  return typeof code === "string" && Object.hasOwn(errorWords, code)
    ? errorWords[/** @type {ApiError["code"]} */ (code)]
    : errorWords.internal;
}
