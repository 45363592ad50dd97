// The games that were on this browser's table, the latest first. Reopening the site, the menu and
// the way back from a new game all read this one list.

import { recall, remember } from "../player/settings.js";
import { journal } from "./device.js";

/**
 * @typedef {object} Recent
 * @property {string} id
 * @property {number} [at] when it last took another game's place on the table
 * @property {boolean} [resumes] opening the site may go on with it
 * @property {boolean} [hasMoves]
 * @property {boolean} [isOver]
 * @property {boolean} [celebrated] its win has been shown
 * @property {boolean} [paused]
 */

const MOST = 20;

/** @returns {Recent[]} */
function recentGames() {
  const [stored, game, previous, won] = ["recent", "game", "previousGame", "celebrated"].map(
    (name) => recall(name),
  );
  // Earlier releases kept two games, under names of their own.
  const all = [
    { id: game, at: journal.find(game)?.info.created_at, resumes: true, celebrated: game === won },
    { id: previous, hasMoves: true },
    ...(Array.isArray(stored) ? stored : []),
  ]
    .filter((entry) => typeof entry?.id === "string")
    .map((entry) => ({ ...entry, id: journal.find(entry.id)?.id ?? entry.id }));
  return all.filter(({ id }, index) => all.findIndex((entry) => entry.id === id) === index);
}

/** @param {Recent[]} games */
function keep(games) {
  remember("recent", games.slice(0, MOST));
  for (const name of ["game", "previousGame", "celebrated"]) remember(name, null);
}

/** @param {string} id */
export const recentGame = (id) => recentGames().find((game) => game.id === id);

/** The game that opening the site goes on with. */
export const currentGame = () => recentGames().find(({ resumes }) => resumes);

/** The latest game with moves, apart from this one. @param {string} id */
export const previousGame = (id) => recentGames().find((game) => game.hasMoves && game.id !== id);

/** @param {string} id @param {Partial<Recent>} facts */
export const noteGame = (id, facts) =>
  keep(recentGames().map((game) => (game.id === id ? { ...game, ...facts } : game)));

/** Puts a game first. @param {string} id @param {Partial<Recent>} [facts] */
export function putOnTable(id, facts) {
  const games = recentGames();
  const at = games[0]?.id === id ? games[0].at : Date.now();
  keep([{ ...recentGame(id), ...facts, id, at }, ...games.filter((game) => game.id !== id)]);
}
