// The moderator's lists. A row opens the dialog with all that can be done about it.

import { api } from "../../api/http.js";
import { commonWords } from "../../i18n/common.js";
import { formatDate } from "../../i18n/language.js";
import { tableWords } from "../../i18n/table.js";
import { toggle } from "../../ui/dialog.js";
import { fill, h, icon, whileBusy } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { pagedList } from "../../ui/paged-list.js";
import { dotted } from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { activity } from "./admin-activity.js";
import { gameFacts, isolated, nullIfGone, showCase, shownAs } from "./admin-case.js";
import { adminWords } from "./admin-words.js";

/**
 * @typedef {import("../../api/protocol.js").ModeratedPlayer} ModeratedPlayer
 * @typedef {import("../../api/protocol.js").PublicItem} PublicItem
 * @typedef {{token: string, search: {text: string, banned: boolean}, refresh(): void}} Desk
 */

/** @param {number} moment */
const when = (moment) =>
  formatDate(new Date(moment), {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/**
 * @param {Desk} desk
 * @param {import("./admin-case.js").Case} subject
 * @param {{id: string, name: string, bot: boolean, banned?: boolean}} player
 * @param {(string | false | null | undefined)[]} lines
 */
function row(desk, subject, player, ...lines) {
  const content = [
    nameOf({ player }, player.banned && adminWords.banned),
    ...lines.map((line) => line && h("small", {}, line)),
  ];
  if (!player.name) return h("li", {}, h("div", { class: "row-text" }, ...content));
  const opener = h("button", { type: "button", class: "row-text row-link" }, ...content);
  opener.addEventListener("click", () => whileBusy(opener, () => showCase(desk, subject)));
  return h("li", {}, opener, icon(ICONS.next));
}

/** @param {Desk} desk */
const reports = (desk) =>
  pagedList(
    (cursor) => api.get("/admin/reports", { token: desk.token, query: { cursor } }),
    ({ id, kind, player, reported_name, game, reporters, reported_at }) =>
      row(
        desk,
        {
          playerId: player.id,
          gameId: game?.id,
          tournamentId: kind === "title" ? id : null,
          reportId: id,
        },
        player,
        dotted(adminWords.kinds[kind], adminWords.reporters(reporters), when(reported_at)),
        game && gameFacts(game),
        kind === "title" && adminWords.titled(isolated(reported_name)),
        kind === "name" &&
          reported_name !== player.name &&
          adminWords.reportedAs(isolated(reported_name)),
      ),
    adminWords.noReports,
  );

/** @param {Desk} desk */
function publicNow(desk) {
  let lastList = "";
  /** @param {{item: PublicItem, player: ModeratedPlayer}} entry */
  function draw({ item: { where, game, race_id, suits, place }, player }) {
    const element = row(
      desk,
      { playerId: player.id, gameId: game?.id, raceId: race_id },
      player,
      dotted(
        !!place && commonWords.place(place),
        game ? gameFacts({ ...game, day: null }) : tableWords.suits(suits),
      ),
      shownAs(player),
    );
    if (where !== lastList) element.prepend(h("h2", {}, adminWords.lists[where] ?? where));
    lastList = where;
    return element;
  }
  async function load() {
    const { items } = await api.get("/admin/public", { token: desk.token });
    const entries = items.flatMap((item) => item.players.map((player) => ({ item, player })));
    return { items: entries, next_cursor: null };
  }
  return pagedList(load, draw, adminWords.nothingPublic);
}

/** The owner of the game or tournament that a text names, or else the players. @param {Desk} desk */
function searchResults(desk) {
  const { token, search } = desk;
  const linked = /(?:^|\/[gt]\/)([0-9A-Za-z]{22})(?:$|[/?#])/.exec(search.text)?.[1];
  /** @type {import("../../api/protocol.js").ModeratedGame | null} */
  let game = null;
  /** @type {import("../../api/protocol.js").ModeratedTournament | null} */
  let tournament = null;
  /** @param {string | undefined} cursor */
  async function load(cursor) {
    if (linked)
      [game, tournament] = await Promise.all([
        api.get("/admin/games/{game_id}", { token, path: { game_id: linked } }).catch(nullIfGone),
        api
          .get("/admin/tournaments/{tournament_id}", { token, path: { tournament_id: linked } })
          .catch(nullIfGone),
      ]);
    const owner = game?.owner ?? tournament?.host;
    if (owner) return { items: [owner], next_cursor: null };
    const query = { name: search.text.slice(0, 100), banned: search.banned, cursor };
    return api.get("/admin/players", { token, query });
  }
  /** @param {ModeratedPlayer} player */
  const draw = (player) =>
    row(
      desk,
      { playerId: player.id, gameId: game?.id, tournamentId: tournament?.id },
      player,
      game ? gameFacts(game) : adminWords.since(formatDate(new Date(player.created_at))),
      tournament?.name && adminWords.titled(isolated(tournament.name)),
      shownAs(player),
    );
  return pagedList(load, draw, adminWords.nobody);
}

/** @param {Desk} desk */
function players(desk) {
  const { search } = desk;
  const results = h("div");
  const field = h("input", { id: "search", type: "text", dir: "auto", value: search.text });
  function find() {
    search.text = field.value.trim();
    fill(results, searchResults(desk));
  }
  find();
  return h(
    "div",
    {},
    h(
      "form",
      { role: "search", onsubmit: (event) => (event.preventDefault(), find()) },
      h("label", { class: "caption", for: field.id }, adminWords.search),
      h("div", { class: "field-row" }, field, h("button", { class: "button" }, adminWords.find)),
      toggle(adminWords.onlyBanned, search.banned, (on) => ((search.banned = on), find())),
    ),
    results,
  );
}

/** @param {Desk} desk */
const log = (desk) =>
  pagedList(
    (cursor) => api.get("/admin/log", { token: desk.token, query: { cursor } }),
    ({ at, action, player_id, name, game_id, race_id, note }) =>
      row(
        desk,
        {
          playerId: player_id ?? "",
          gameId: game_id,
          raceId: race_id,
          isRaceOff: action === "unlist",
        },
        { id: player_id ?? "", name, bot: false },
        dotted(adminWords.done[action] ?? action, when(at)),
        note && isolated(note),
      ),
    adminWords.emptyLog,
  );

export const LISTS = { reports, public: publicNow, players, log, activity };
