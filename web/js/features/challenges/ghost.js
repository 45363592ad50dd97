// The player's progress beside the challenger's, as that stood at the same time on the clock.

import { progressOf } from "../../contests/progress.js";
import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { everyMoment, liveRows, placeBadge } from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { challengeWords } from "./words.js";

/**
 * @typedef {import("../../contests/progress.js").Progress} Progress
 * @typedef {{mine: boolean, place: number, progress: Progress}} Lane
 */

loadStyles("../../contests/style.css", import.meta.url);

/**
 * @param {import("../../game/source.js").PageGame} game
 * @param {import("../../api/protocol.js").ChallengeResult} challenger
 * @param {import("../../api/protocol.js").GhostStep[]} steps
 * @param {AbortSignal} signal
 */
export function ghostLanes(game, challenger, steps, signal) {
  const time = formatDuration(challenger.time_ms ?? 0);
  const list = h("ol", { class: "lanes", "data-racers": 2, "aria-label": challengeWords.ghost });
  /** @param {Lane} lane */
  const draw = ({ mine, place, progress }) =>
    h(
      "li",
      { class: mine ? "mine" : "ghost-lane" },
      placeBadge(place, false),
      mine ? h("span", { class: "person" }, commonWords.yourself) : nameOf(challenger, time),
      !mine && progress === steps.at(-1)
        ? h("small", {}, challengeWords.ghostWon(time))
        : progressOf(progress),
    );
  const show = liveRows(list, (lane) => lane, draw);

  function update() {
    const { home, turned, deals_left, moves, undos } = game.confirmed;
    const now = moves + undos ? game.elapsed() : -1;
    const ghost = steps.findLast(({ elapsed_ms }) => elapsed_ms <= now) ?? steps[0];
    const own = { sets: home.length, turned, deals_left };
    const lead = ghost === steps.at(-1) ? -1 : own.sets - ghost.sets || own.turned - ghost.turned;
    show([
      { mine: true, place: lead < 0 ? 2 : 1, progress: own },
      { mine: false, place: lead > 0 ? 2 : 1, progress: ghost },
    ]);
  }
  everyMoment(update, signal);
  game.on("change", update, signal);
  return list;
}
