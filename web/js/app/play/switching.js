// Going from one game to another, and the way back.

import { recall, remember } from "../../player/settings.js";
import { navigate } from "../../ui/dom.js";
import { handOver } from "./opening.js";

/** The last game that this tab showed to one of its players. @type {import("../../game/source.js").PageGame | null} */
let atTable = null;
let worthOffering = false;

/** @param {import("../../game/source.js").PageGame} game */
export function noteTable(game) {
  if (game.isPlayer) atTable = game;
}

/**
 * Makes the player's current game the previous one, on whichever page it is being replaced.
 * @param {string} [otherwise] stands in if this browser has shown none
 */
export function leaveTable(otherwise) {
  const id = atTable?.id ?? recall("game") ?? otherwise ?? null;
  remember("previousGame", atTable?.connection === "gone" ? null : id);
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

/** What the next page has to say about its game. */
let remark = "";

/**
 * Goes to one of the player's games.
 * @param {import("../../api/protocol.js").Snapshot} snapshot
 * @param {import("../../game/source.js").PageGame} [from] the game being left, if the page is a table
 * @param {string} [note] is shown once the game is open
 */
export function openGame(snapshot, from, note = "") {
  remark = note;
  if (from) noteTable(from);
  leaveTable();
  handOver(snapshot);
  navigate("/", { state: { game: snapshot.id } });
}

/** Goes to a game that is under way, in this page's place. @param {string} id @param {string} [note] */
export function goOnWith(id, note = "") {
  remark = note;
  leaveTable();
  worthOffering &&= !!note;
  navigate("/", { state: { game: id }, replace: true });
}

/** What `openGame` was asked to say. It says so once. */
export function takeRemark() {
  const said = remark;
  remark = "";
  return said;
}
