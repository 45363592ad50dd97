// The racers in the order of their places.

import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { h, icon } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { dotted, liveRows, pageLink, placeBadge, setPips } from "../../ui/parts.js";
import { nameOf, spokenName } from "../../ui/people.js";
import { raceWords } from "./words.js";

/**
 * @typedef {import("./live-race.js").LiveRace} LiveRace
 * @typedef {import("../../api/protocol.js").Racer} Racer
 */

const FACE_DOWN_AT_START = 44;
const DEALS_AT_START = 5;

/** @param {Racer[]} racers */
export const inOrder = (racers) => [...racers].sort((a, b) => a.standing - b.standing);

/** A bot may play over HTTP alone, so it is never called away. @param {LiveRace} live @param {Racer} racer */
export const isAway = (live, racer) =>
  !racer.online &&
  !racer.player.bot &&
  racer !== live.seat &&
  (racer.status === "playing" || live.race.status === "lobby");

/** Everything that a row about a racer shows. @param {LiveRace} live @param {Racer} racer */
export const appearance = (live, racer) => [
  { ...racer, moves: racer.time_ms && racer.moves, online: isAway(live, racer) },
  live.race.status,
];

/** @param {Racer} racer */
export const badgeOf = (racer) => placeBadge(racer.place ?? racer.standing, racer.place !== null);

/** @param {Racer} racer */
const figuresOf = ({ turned, deals_left }) =>
  dotted(raceWords.turned(turned), deals_left !== null && raceWords.dealsLeft(deals_left));

/**
 * Sets at home, over a line that grows with each card turned and a mark for each deal left. Where
 * there is room, the figures are written out too.
 * @param {Racer} racer
 */
export function progressOf(racer) {
  const { sets, turned, deals_left } = racer;
  const deals = Array.from({ length: DEALS_AT_START }, (_, deal) =>
    h("i", { class: deal < (deals_left ?? 0) && "left" }),
  );
  const line = h("span", { class: "turned" });
  line.style.setProperty("--part", `${turned / FACE_DOWN_AT_START}`);
  return h(
    "span",
    { class: "progress" },
    setPips(sets),
    line,
    h("span", { class: "deals-left" }, ...deals),
    h("span", { class: "figures" }, figuresOf(racer)),
  );
}

/** @param {LiveRace} live @param {Racer} racer */
function row(live, racer) {
  const { time_ms, game_id, player } = racer;
  const label = `${commonWords.replay}: ${spokenName(racer)}`;
  return h(
    "li",
    { class: racer === live.seat && "mine" },
    badgeOf(racer),
    h(
      "div",
      { class: "row-text" },
      nameOf(
        racer,
        racer === live.seat && commonWords.you,
        isAway(live, racer) && commonWords.away,
      ),
      h(
        "small",
        {},
        time_ms === null
          ? dotted(figuresOf(racer), racer.status === "resigned" && raceWords.resigned)
          : commonWords.moves(racer.moves),
      ),
    ),
    time_ms === null ? setPips(racer.sets) : h("b", { class: "figure" }, formatDuration(time_ms)),
    live.race.status === "finished" &&
      !!player.name &&
      pageLink(
        `/g/${game_id}/replay`,
        { class: "icon-button", "aria-label": label, title: commonWords.replay },
        icon(ICONS.replay),
      ),
  );
}

/** @param {LiveRace} live @param {AbortSignal} signal */
export function standingsList(live, signal) {
  const list = h("ol", { class: "rows standings", "aria-label": raceWords.standings });
  const show = liveRows(
    list,
    (/** @type {Racer} */ racer) => appearance(live, racer),
    (racer) => row(live, racer),
  );
  const update = () => show(inOrder(live.race.racers));
  live.on("change", update, signal);
  update();
  return list;
}
