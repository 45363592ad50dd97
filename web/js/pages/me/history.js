// The games that the player has played and their races, the latest first.

import { formatDate, formatDuration } from "../../i18n/index.js";
import { f } from "../../i18n/profile.js";
import { t } from "../../i18n/table.js";
import { w } from "../../i18n/together.js";
import { choice } from "../../ui/dialog.js";
import { fill, h, icon, ICONS } from "../../ui/dom.js";
import { GLYPHS } from "../together/icons.js";
import { pagedList } from "../together/paged.js";
import { dotted, pageLink, placeBadge, section, setPips } from "../together/parts.js";
import { spokenName } from "../together/people.js";
import { keepPlace } from "../together/place.js";

/** @typedef {import("../../net/protocol.js").Player} Player */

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

/** @param {import("../../net/protocol.js").GameSummary} summary @param {Player} me */
function gameRow({ id, game, suits, status, moves, sets, elapsed_ms, played_at }, me) {
  const shared = game.owner.id !== me.id;
  const kind = shared ? f.friendsBoard : (f.kinds[game.kind] ?? f.kinds.deal);
  const title = game.day ? `${kind}, ${shortDate(new Date(game.day), "UTC")}` : kind;
  const played = when(played_at ?? game.created_at);
  const path = game.race_id
    ? GLYPHS.flag
    : game.day
      ? GLYPHS.calendar
      : shared
        ? ICONS.people
        : ICONS.deal;
  const won = status === "won";
  // A race is timed from its start, not by its board's clock, and that time is under "Races".
  const victory = game.race_id ? f.cleared : f.wonIn(formatDuration(elapsed_ms));
  const outcome = won ? victory : status === "ended" && f.ended;
  return h(
    "li",
    {},
    emblem(path, won),
    pageLink(
      `/g/${id}`,
      { class: "row-text row-link" },
      h("b", {}, title),
      h("small", {}, dotted(played, t.suits(suits), w.moves(moves))),
    ),
    outcome ? h("small", { class: won ? "outcome won" : "outcome" }, outcome) : setPips(sets),
    pageLink(
      `/g/${id}/replay`,
      { class: "icon-button", "aria-label": `${w.replay}: ${played}`, title: w.replay },
      icon(GLYPHS.replay),
    ),
  );
}

/** @param {import("../../net/protocol.js").Race} race @param {Player} me */
function raceRow({ id, suits, status, racers, created_at }, me) {
  const seat = racers.find(({ player }) => player.id === me.id);
  const rivals = racers.filter((racer) => racer !== seat).map(spokenName);
  const outcome = seat?.time_ms ? formatDuration(seat.time_ms) : !seat?.place && f.phases[status];
  return h(
    "li",
    {},
    seat?.place ? placeBadge(seat.place) : emblem(GLYPHS.flag),
    pageLink(
      `/r/${id}`,
      { class: "row-text row-link" },
      h("b", {}, dotted(t.suits(suits), when(created_at))),
      h("small", { class: "rivals" }, rivals.length > 0 && f.against(rivals.join(", "))),
    ),
    outcome && h("small", { class: "outcome" }, outcome),
  );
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
    const empty = races ? f.noRaces : f.noGames;
    if (!me) fill(list, h("div", { class: "list-foot" }, h("p", { class: "soft" }, empty)));
    else if (races)
      fill(
        list,
        pagedList("/me/races?limit=15", (race) => raceRow(race, me), empty, resume),
      );
    else
      fill(
        list,
        pagedList("/me/games?played=true&limit=15", (game) => gameRow(game, me), empty, resume),
      );
  }
  const races = location.hash === "#races";
  show(
    races,
    place ? { rows: place.rows, done: () => signal.aborted || scrollTo(0, place.top) } : undefined,
  );
  /** @type {[boolean, string][]} */
  const kinds = [
    [false, f.games],
    [true, f.races],
  ];
  const tabs = choice(f.history, kinds, races, (chosen) => {
    history.replaceState(history.state, "", chosen ? "#races" : location.pathname);
    show(chosen);
  });
  tabs.classList.add("tabs");
  return section(f.history, tabs, list);
}
