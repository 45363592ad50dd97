// Going from one game to another, and the way back.

import { currentPath, siteUrl } from "../../api/site.js";
import { commandCount } from "../../game/copy.js";
import { currentGame, noteGame, previousGame, putOnTable, recentGame } from "../../game/recent.js";
import { tableWords } from "../../i18n/table.js";
import { navigate, toast } from "../../ui/dom.js";
import { handOver } from "./opening.js";

/** What the next table says about its game, if it takes another's place. @type {string | null} */
let remark = null;

/**
 * Goes to one of the player's games.
 * @param {import("../../api/protocol.js").Snapshot} snapshot
 * @param {string} [note] is shown once the game is open
 */
export function openGame(snapshot, note = "") {
  remark = note;
  handOver(snapshot);
  navigate("/", { state: { game: snapshot.id } });
}

/** Goes to a game that is under way, in this page's place. @param {string} id @param {string} [note] */
export function goOnWith(id, note) {
  remark = note ?? null;
  navigate("/", { state: { game: id }, replace: true });
}

/** @param {{id: string}} game the one on the table */
export const returnToPreviousGame = (game) =>
  navigate("/", { state: { game: previousGame(game.id)?.id } });

/**
 * Keeps the tab's address and the list of recent games in step with the game on the table.
 * @param {import("../../game/source.js").PageGame} game
 */
export function noteTable(game) {
  const isOwnSolo = game.you.role === "owner" && game.info.solo;
  // A win that is reloaded is still the current game, but one opened from the history is not.
  const resumes = isOwnSolo && (game.canAct || currentGame()?.id === game.id);
  let noted = "";
  function update() {
    // Signing out or deleting in another tab empties the list, and this tab must not write it back.
    if (game.playerIsGone) return;
    const isGone = game.connection === "gone";
    const hasMoves = !isGone && commandCount(game.state) > 0;
    const facts = { hasMoves, isOver: !game.canAct };
    const { id } = game;
    const summary = JSON.stringify([id, game.isPlayer, facts]);
    if (summary === noted) return;
    const [isNew, path] = [!noted || !recentGame(id), `/g/${id}`];
    noted = summary;
    if (currentPath() === "/") history.replaceState({ game: id }, "");
    else if (currentPath() !== path) history.replaceState(history.state, "", siteUrl(path));
    if (game.isPlayer && isNew) putOnTable(id, { ...facts, resumes });
    else if (game.isPlayer) noteGame(id, facts);
  }
  game.on("change", update);
  // Another tab may have put its own game first.
  game.on("sent", () => putOnTable(game.id));
  update();
  if (recentGame(game.id)?.paused) game.pause();
}

/** Says why the table has changed, and offers the way back. @param {{id: string}} game */
export function announceSwitch(game) {
  const left = previousGame(game.id);
  const goBack = { label: tableWords.goBack, run: () => returnToPreviousGame(game) };
  if (remark !== null && left && !left.isOver) toast(remark || tableWords.leftGame, goBack);
  else if (remark) toast(remark);
  remark = null;
}
