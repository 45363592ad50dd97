// The way back to the game that was left for another.

import { recall, remember } from "../../state/settings.js";
import { navigate } from "../../ui/dom.js";

/** The last game that this tab showed to one of its players. @type {import("../../state/live-game.js").LiveGame | null} */
let atTable = null;
let worthOffering = false;

/** @param {import("../../state/live-game.js").LiveGame} game */
export function noteTable(game) {
  if (game.isPlayer) atTable = game;
}

/**
 * Makes the player's current game the previous one, on whichever page it is being replaced.
 * @param {string} [otherwise] stands in if this browser has shown none
 */
export function leaveTable(otherwise) {
  const id = atTable?.id ?? recall("game") ?? otherwise ?? null;
  remember("previousGame", id);
  worthOffering = atTable ? atTable.canAct && atTable.version > 0 : id !== null;
}

/** Whether a game under way was just left. It says so once. */
export function justLeftAGame() {
  const answer = worthOffering;
  worthOffering = false;
  return answer;
}

/** Returns to the game that was left, remembering this one in its place. */
export function returnToPreviousGame() {
  const game = recall("previousGame");
  remember("previousGame", atTable?.id ?? null);
  navigate("/", { state: { game } });
}
