// One player, perhaps with a game, a contest or a report, and what a moderator can do about them.

import { api, failedWith } from "../../api/http.js";
import { siteUrl } from "../../api/site.js";
import { commonWords } from "../../i18n/common.js";
import { formatDate, formatDuration } from "../../i18n/language.js";
import { tableWords } from "../../i18n/table.js";
import { openDialog } from "../../ui/dialog.js";
import { h, icon, toast, whileBusy } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { dotted } from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { adminWords } from "./admin-words.js";

/**
 * @typedef {import("../../api/protocol.js").ModeratedPlayer} ModeratedPlayer
 * @typedef {import("../../api/protocol.js").ModeratedGame} ModeratedGame
 * @typedef {{token: string, refresh(): void}} Desk
 * @typedef {{token: string, body: {note: string}}} Parts
 * @typedef {[keyof typeof adminWords.done, string, (parts: Parts) => Promise<unknown>]} Action
 *
 * @typedef {object} Case
 * @property {string} playerId
 * @property {string | null} [gameId]
 * @property {string | null} [raceId]
 * @property {boolean} [isRaceOff]
 * @property {string | null} [tournamentId]
 * @property {string} [reportId]
 */

/** A stranger's text, which must not reorder the words around it. @param {string} text */
export const isolated = (text) => `\u2068${text}\u2069`;

/** @param {ModeratedPlayer} player */
export const shownAs = ({ name, public_name, banned }) =>
  !banned && name !== public_name && adminWords.shownAs(public_name);

/** @param {ModeratedGame} game */
export const gameFacts = ({ day, suits, time_ms, moves, struck, kept_off }) =>
  dotted(
    day && formatDate(new Date(day), { day: "numeric", month: "short", timeZone: "UTC" }),
    tableWords.suits(suits),
    formatDuration(time_ms),
    commonWords.moves(moves),
    struck && adminWords.struck,
    kept_off && adminWords.unlisted,
  );

/**
 * @param {Case} subject
 * @param {ModeratedPlayer} player
 * @param {ModeratedGame | null} game
 * @param {boolean} hasTitle
 */
function actionsFor({ raceId, isRaceOff, tournamentId, reportId }, player, game, hasTitle) {
  const path = {
    player_id: player.id,
    game_id: game?.id ?? "",
    race_id: raceId ?? "",
    tournament_id: tournamentId ?? "",
    report_id: reportId ?? "",
  };
  /** @param {"post" | "delete"} method @param {string} route @returns {Action[2]} */
  const call = (method, route) => (parts) =>
    /** @type {Function} */ (api[method])(`/admin/${route}`, { ...parts, path });
  const [strike, ban] = ["games/{game_id}/strike", "players/{player_id}/ban"];
  const unlist = game ? "games/{game_id}/unlist" : "races/{race_id}/unlist";
  const isOff = game ? game.kept_off : !!raceId && isRaceOff;
  /** @type {(Action | false | undefined)[]} */
  const actions = [
    game?.has_result && !game.struck && ["strike", ICONS.podium, call("post", strike)],
    game?.has_result && game.struck && ["unstrike", ICONS.undo, call("delete", strike)],
    !isOff && (game?.listed || !!raceId) && ["unlist", ICONS.onAir, call("post", unlist)],
    isOff && ["allow_listing", ICONS.undo, call("delete", unlist)],
    hasTitle && [
      "remove_title",
      ICONS.close,
      call("post", "tournaments/{tournament_id}/remove-title"),
    ],
    !player.made_up_name && [
      "reset_name",
      ICONS.pencil,
      call("post", "players/{player_id}/reset-name"),
    ],
    player.banned
      ? ["unban", ICONS.undo, call("delete", ban)]
      : ["ban", ICONS.caution, call("post", ban)],
    !!reportId && ["dismiss", ICONS.check, call("post", "reports/{report_id}/dismiss")],
  ];
  return actions.flatMap((action) => (action ? [action] : []));
}

/** @param {unknown} error */
export const nullIfGone = (error) =>
  failedWith(error, "not_found") ? null : Promise.reject(error);

/** It reads the facts anew, since a list may have been open for long. @param {Desk} desk @param {Case} subject */
export async function showCase({ token, refresh }, subject) {
  const { playerId: player_id, gameId: game_id, raceId, tournamentId: tournament_id } = subject;
  const [player, game, tournament] = await Promise.all([
    api.get("/admin/players/{player_id}", { token, path: { player_id } }).catch(nullIfGone),
    game_id
      ? api.get("/admin/games/{game_id}", { token, path: { game_id } }).catch(nullIfGone)
      : null,
    tournament_id
      ? api
          .get("/admin/tournaments/{tournament_id}", { token, path: { tournament_id } })
          .catch(nullIfGone)
      : null,
  ]);
  if (!player) return (refresh(), toast(adminWords.gone));
  const note = h("input", { id: "note", type: "text", dir: "auto", maxlength: 200 });

  /** @param {Action} action */
  function way([name, outline, run]) {
    const [label, consequence] = adminWords.actions[name];
    async function act() {
      const body = { note: note.value.replace(/\p{Cc}/gu, " ") };
      const isDone = await run({ token, body }).then(() => true, nullIfGone);
      dialog.close();
      refresh();
      toast(isDone ? `${adminWords.done[name]}.` : adminWords.gone);
    }
    const element = h(
      "button",
      { type: "button", class: "way", "data-action": name },
      icon(outline),
      h("span", {}, label),
      h("small", {}, consequence),
    );
    element.addEventListener("click", () => whileBusy(element, act));
    return element;
  }
  const [link, linkText] = game
    ? [`/g/${game.id}${game.listed ? "" : "/replay"}`, adminWords.openGame]
    : tournament
      ? [`/t/${tournament.id}`, adminWords.openTournament]
      : [raceId && `/r/${raceId}`, adminWords.openRace];
  const title = tournament?.name && adminWords.titled(isolated(tournament.name));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(adminWords.title, [
    h(
      "div",
      { class: "row-text case" },
      nameOf({ player }, player.banned && adminWords.banned),
      ...[shownAs(player), game && gameFacts(game), title, player.id].map(
        (line) => line && h("small", {}, line),
      ),
      link && h("a", { href: siteUrl(link), target: "_blank" }, linkText),
    ),
    h("div", {}, h("label", { class: "caption", for: note.id }, adminWords.note), note),
    h("div", { class: "ways" }, ...actionsFor(subject, player, game, !!title).map(way)),
  ]);
  return dialog;
}
