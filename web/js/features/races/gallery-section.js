// The listed races, for "Live now".

import { api } from "../../api/http.js";
import { site } from "../../api/site.js";
import { button, h } from "../../ui/dom.js";
import { dotted, liveRows, pageLink, section } from "../../ui/parts.js";
import { avatar, nameOf } from "../../ui/people.js";
import { pollList } from "../../ui/polled-list.js";
import { showNewRace, termsOf } from "./options.js";
import { quickWords } from "./quick-words.js";
import { raceNowButton } from "./quick.js";
import { raceWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Race} Race */

const SEATS = 8;

/** @param {Race} race */
function raceRow(race) {
  const host = race.racers.find(({ player }) => player.id === race.host_id) ?? race.racers[0];
  const waiting = race.status === "lobby";
  const open = waiting && !race.quick && race.racers.length < SEATS;
  return h(
    "li",
    {},
    avatar(host),
    h(
      "div",
      { class: "row-text" },
      nameOf(host),
      h("small", {}, termsOf({ ...race, listed: false, spectators: "open" })),
      h(
        "small",
        {},
        dotted(
          race.quick ? quickWords.title : raceWords.seatsTaken(race.racers.length),
          !waiting && raceWords.running,
        ),
      ),
    ),
    pageLink(
      `/r/${race.id}`,
      { class: open ? "button primary" : "button" },
      open ? raceWords.joinListed : raceWords.watch,
    ),
  );
}

/**
 * The boards of the people who are playing. The viewer's own race is no show for them.
 * @param {Race} race
 * @returns {import("../../app/features.js").OnShow[]}
 */
function boardsOnShow({ id, spectators, you, racers }) {
  if (spectators !== "open" || you) return [];
  return racers.flatMap(({ game_id, status, computer, sets, moves }) =>
    game_id && status === "playing" && !computer
      ? { id: game_id, sets, moves, path: `/r/${id}`, invitation: raceWords.wholeRace }
      : [],
  );
}

/** @type {NonNullable<import("../../app/features.js").Feature["gallerySection"]>} */
export async function listedRaces(signal, offer) {
  const races = h("ul", { class: "rows" });
  const showRaces = liveRows(
    races,
    (/** @type {Race} */ race) => [
      race.id,
      race.status,
      race.host_id,
      termsOf(race),
      race.racers.map(({ player }) => player),
    ],
    raceRow,
  );
  const under = await pollList(
    (limit) => api.get("/live/races", { query: { limit } }),
    (items) => {
      showRaces(items);
      offer(items.flatMap(boardsOnShow));
    },
    raceWords.noListedRaces,
    signal,
  );
  const create = button(raceWords.openRace, () => showNewRace("friends", { listed: true }));
  const top = pageLink("/race", { class: "button" }, quickWords.top);
  return section(
    raceWords.listedRaces,
    raceNowButton(),
    races,
    // Without the solver no race can start, so nobody is invited to open one.
    ...(site.solver_off ? [] : [...under, h("div", { class: "actions" }, create, top)]),
  );
}
