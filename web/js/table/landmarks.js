// The places in a game that are worth going back to: its deals, its sets and the player's bookmark.

import { recall, remember } from "../player/settings.js";

/**
 * @typedef {import("../rules/table.js").Table} Table
 * @typedef {{move: number, kind: "deal" | "set" | "bookmark", suit?: string}} Landmark
 */

const MOST_BOOKMARKS = 20;

/**
 * A bookmark is kept as its move's number and the cards in sight there. So it needs no game's id,
 * which changes when the server takes the game in, and it goes when play takes another way.
 * @param {Table[]} line
 * @param {number} move
 */
const cardsAt = (line, move) => line[move].columns.map(({ down, up }) => down + up.join("")).join();

/** @returns {{move: number, cards: string}[]} */
function bookmarks() {
  const saved = recall("bookmarks");
  return Array.isArray(saved) ? saved : [];
}

/** @param {Table[]} line @returns {(bookmark: {move: number, cards: string}) => boolean} */
const isIn = (line) => (bookmark) =>
  !!line[bookmark?.move] && cardsAt(line, bookmark.move) === bookmark.cards;

/** A game has one bookmark. @param {Table[]} line @param {number | null} move null takes it away */
export function setBookmark(line, move) {
  const others = bookmarks().filter((bookmark) => !isIn(line)(bookmark));
  const added = move === null ? [] : [{ move, cards: cardsAt(line, move) }];
  remember("bookmarks", [...others, ...added].slice(-MOST_BOOKMARKS));
}

/**
 * A deal's landmark is the table just before it, since that is where a player wants to be.
 * @param {Table[]} line every table that undo and redo reach, by its number of moves
 * @returns {Landmark[]}
 */
export function landmarksOf(line) {
  /** @type {Landmark[]} */
  const found = [];
  line.forEach(({ deals_left, home }, move) => {
    if (move && home.length > line[move - 1].home.length)
      found.push({ move, kind: "set", suit: home.at(-1) });
    if (line[move + 1]?.deals_left < deals_left) found.push({ move, kind: "deal" });
  });
  const bookmark = bookmarks().findLast(isIn(line));
  return bookmark ? [...found, { move: bookmark.move, kind: "bookmark" }] : found;
}

/** The move before the last deal that has been made by move `now`. @param {Table[]} line @param {number} now */
export const beforeLastDeal = (line, now) =>
  landmarksOf(line).findLast(({ kind, move }) => kind === "deal" && move < now)?.move;
