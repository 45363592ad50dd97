// The racers in the order of their places.

import { figuresOf } from "../../contests/progress.js";
import { contestWords } from "../../contests/words.js";
import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { h, icon } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { dotted, liveRows, pageLink, placeBadge, setPips } from "../../ui/parts.js";
import { nameOf, spokenName } from "../../ui/people.js";
import { ratingInWords } from "./rating.js";

/**
 * @typedef {import("./live-race.js").LiveRace} LiveRace
 * @typedef {import("../../api/protocol.js").Racer} Racer
 */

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
          ? dotted(figuresOf(racer), racer.status === "resigned" && contestWords.resigned)
          : commonWords.moves(racer.moves),
      ),
      racer.rating !== null && h("small", {}, ratingInWords(racer)),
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
  const list = h("ol", { class: "rows standings", "aria-label": contestWords.standings });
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
