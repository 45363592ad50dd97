// The games that the player has played and their races, the latest first.

import { api, ifReachable } from "../../api/http.js";
import { currentPath, siteUrl } from "../../api/site.js";
import { onDeviceChange } from "../../game/device.js";
import { deviceHistory } from "../../game/summaries.js";
import { commonWords } from "../../i18n/common.js";
import { formatDate, formatDuration } from "../../i18n/language.js";
import { offlineWords } from "../../i18n/offline.js";
import { tableWords } from "../../i18n/table.js";
import { kindsOfHelp, winWords } from "../../i18n/wins.js";
import { choice } from "../../ui/dialog.js";
import { fill, h, icon } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { pagedList } from "../../ui/paged-list.js";
import { dotted, pageLink, placeBadge, section, setPips, wholeFacts } from "../../ui/parts.js";
import { spokenName } from "../../ui/people.js";
import { keepPlace } from "../../ui/reading-place.js";
import { profileWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Player} Player */

/** @param {Date} date @param {"UTC"} [timeZone] */
function shortDate(date, timeZone) {
  const thisYear =
    (timeZone ? date.getUTCFullYear() : date.getFullYear()) === new Date().getFullYear();
  const year = thisYear ? undefined : "numeric";
  return formatDate(date, { day: "numeric", month: "short", year, timeZone });
}

/** @param {number} moment */
function when(moment) {
  const then = new Date(moment);
  const today = then.toDateString() === new Date().toDateString();
  return today ? formatDate(then, { timeStyle: "short" }) : shortDate(then);
}

/** @param {string} path @param {boolean} [won] */
const emblem = (path, won) => h("span", { class: won ? "emblem won" : "emblem" }, icon(path));

/**
 * The list does not know of undos, so a win with no other help has neither mark.
 * @param {import("../../api/protocol.js").GameSummary} win
 */
const markOf = ({ clean, help }) =>
  clean ? winWords.cleanMark : kindsOfHelp(help).length > 0 && winWords.withHelp;

/** @param {import("../../api/protocol.js").GameSummary & {unsent?: boolean}} summary @param {Player} me */
function gameRow(summary, me) {
  const { id, game, suits, status, moves, sets, elapsed_ms, played_at, unsent } = summary;
  const shared = game.owner.id !== me.id;
  const kind = shared
    ? profileWords.friendsBoard
    : (profileWords.kinds[game.kind] ?? profileWords.kinds.deal);
  const title = game.day ? `${kind}, ${shortDate(new Date(game.day), "UTC")}` : kind;
  const played = when(played_at ?? game.created_at);
  const isContest = game.race_id || game.tournament_id;
  const path = isContest
    ? ICONS.flag
    : game.day
      ? ICONS.calendar
      : shared
        ? ICONS.people
        : ICONS.deal;
  const won = status === "won";
  // A race or a round shows its times on its own page.
  const victory = isContest ? profileWords.cleared : profileWords.wonIn(formatDuration(elapsed_ms));
  const outcome = won ? dotted(victory, markOf(summary)) : status === "ended" && profileWords.ended;
  return h(
    "li",
    {},
    emblem(path, won),
    pageLink(
      `/g/${id}`,
      { class: "row-text row-link" },
      h("b", {}, title),
      h("small", {}, ...wholeFacts(played, tableWords.suits(suits), commonWords.moves(moves))),
      outcome ? h("small", { class: won ? "outcome won" : "outcome" }, outcome) : setPips(sets),
      unsent && h("small", { class: "unsent" }, offlineWords.unsent),
    ),
    pageLink(
      `/g/${id}/replay`,
      {
        class: "icon-button",
        "aria-label": `${commonWords.replay}: ${played}`,
        title: commonWords.replay,
      },
      icon(ICONS.replay),
    ),
  );
}

/** @param {import("../../api/protocol.js").Race} race @param {Player} me */
function raceRow({ id, suits, status, racers, created_at }, me) {
  const seat = racers.find(({ player }) => player.id === me.id);
  const rivals = racers.filter((racer) => racer !== seat).map(spokenName);
  const outcome = seat?.time_ms
    ? formatDuration(seat.time_ms)
    : !seat?.place && profileWords.phases[status];
  return h(
    "li",
    {},
    seat?.place ? placeBadge(seat.place) : emblem(ICONS.flag),
    pageLink(
      `/r/${id}`,
      { class: "row-text row-link" },
      h("b", {}, dotted(tableWords.suits(suits), when(created_at))),
      h("small", { class: "rivals" }, rivals.length > 0 && profileWords.against(rivals.join(", "))),
    ),
    outcome && h("small", { class: "outcome" }, outcome),
  );
}

/**
 * The first page has the games that are not sent yet, and without the server all that the device holds.
 * @param {string | undefined} cursor
 * @param {HTMLElement} list gets a note of that
 */
async function gamesPage(cursor, list) {
  const asked = api.get("/me/games", { query: { played: true, limit: 15, cursor } });
  if (!deviceHistory().length) return asked;
  const page = await (cursor ? asked : ifReachable(asked));
  const held = deviceHistory();
  if (!page) {
    list.append(h("p", { class: "soft device-only" }, offlineWords.deviceOnly));
    return { items: held, next_cursor: null };
  }
  const unsent = held.filter((game) => game.unsent);
  const sent = page.items.filter(({ id }) => !unsent.some((game) => game.id === id));
  return { ...page, items: cursor ? sent : [...unsent, ...sent] };
}

/** @param {Player | null} me @param {AbortSignal} signal */
export function historyOf(me, signal) {
  const list = h("div");
  const place = keepPlace(
    () => ({ rows: list.querySelectorAll("li").length, top: scrollY }),
    signal,
  );
  /** @param {boolean} races @param {Parameters<typeof pagedList>[3]} [resume] */
  function show(races, resume) {
    const empty = races ? profileWords.noRaces : profileWords.noGames;
    if (!me) fill(list, h("div", { class: "list-foot" }, h("p", { class: "soft" }, empty)));
    else if (races)
      fill(
        list,
        pagedList(
          (cursor) => api.get("/me/races", { query: { limit: 15, cursor } }),
          (race) => raceRow(race, me),
          empty,
          resume,
        ),
      );
    else
      fill(
        list,
        pagedList(
          (cursor) => gamesPage(cursor, list),
          (game) => gameRow(game, me),
          empty,
          resume,
        ),
      );
  }
  function refresh() {
    const [rows, top] = [list.querySelectorAll("li").length, scrollY];
    show(false, { rows, done: () => signal.aborted || scrollTo(0, top) });
  }
  addEventListener("online", () => list.querySelector(".device-only") && refresh(), { signal });
  onDeviceChange(
    () =>
      list.querySelector(".unsent") && !deviceHistory().some((game) => game.unsent) && refresh(),
    signal,
  );
  const races = location.hash === "#races";
  show(
    races,
    place ? { rows: place.rows, done: () => signal.aborted || scrollTo(0, place.top) } : undefined,
  );
  /** @type {[boolean, string][]} */
  const kinds = [
    [false, profileWords.games],
    [true, profileWords.races],
  ];
  const tabs = choice(profileWords.history, kinds, races, (chosen) => {
    history.replaceState(history.state, "", chosen ? "#races" : siteUrl(currentPath()));
    show(chosen);
  });
  tabs.classList.add("tabs");
  return section(profileWords.history, tabs, list);
}
