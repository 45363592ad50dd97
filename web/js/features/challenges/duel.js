// Two results side by side, and what they come to.

import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { helpFacts } from "../../i18n/wins.js";
import { h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { wholeFacts } from "../../ui/parts.js";
import { nameOf, spokenName } from "../../ui/people.js";
import { challengeWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").ChallengeResult} Result */

loadStyles("menus.css");
loadStyles("style.css", import.meta.url);

/** @param {Result} result @param {boolean} [isBrief] without saying which help it had */
export const factsOf = ({ status, place, moves, sets, helped, help, too_fast }, isBrief) =>
  status === "won"
    ? wholeFacts(
        commonWords.moves(moves),
        ...helpFacts(helped, isBrief ? undefined : help),
        too_fast && challengeWords.tooFast,
        !place && challengeWords.unranked,
      )
    : wholeFacts(
        status === "playing" ? challengeWords.underWay : challengeWords.gaveUp,
        commonWords.sets(sets),
      );

/** @param {Result} first @param {Result} second */
const leads = (first, second) => (first.place ?? Infinity) < (second.place ?? Infinity);

/** @param {Result} you your finished attempt @param {Result} challenger */
export function verdictOf(you, challenger) {
  if (you.status !== "won") return challengeWords.youGaveUp;
  if (!you.place) return challengeWords.youAreUnranked;
  if (!challenger.place) return challengeWords.rivalIsUnranked;
  const isAhead = leads(you, challenger);
  // The difference of the times as they are shown.
  const [mine, theirs] = [you, challenger].map(({ time_ms }) => Math.floor((time_ms ?? 0) / 1000));
  // A win with help, a bot's win and an impossible one rank lower whatever their time.
  const isByTime = you.helped === challenger.helped && isAhead === mine < theirs;
  if (mine === theirs || !isByTime) return isAhead ? challengeWords.ahead : challengeWords.behind;
  const margin = formatDuration(1000 * Math.abs(mine - theirs));
  return isAhead ? challengeWords.faster(margin) : challengeWords.slower(margin);
}

/** For the challenger. @param {Result} you @param {Result | undefined} rival the best of the others */
export function verdictForChallenger(you, rival) {
  if (!rival || rival.status === "playing") return challengeWords.yours;
  if (leads(rival, you)) return challengeWords.beatenBy(spokenName(rival));
  return leads(you, rival) ? challengeWords.unbeaten : challengeWords.yours;
}

/** A missing result is drawn as still to come. @param {Result | null} you @param {Result | null} rival */
export function duelOf(you, rival) {
  /** @param {Result | null} result @param {Result | null} other @param {Node | string} name */
  const tile = (result, other, name) =>
    h(
      "p",
      { class: result && other && other.status !== "playing" && leads(result, other) && "leads" },
      h("span", {}, name),
      " ",
      h("b", {}, result?.status === "won" ? formatDuration(result.time_ms ?? 0) : "–"),
      " ",
      h("small", {}, ...(result ? factsOf(result, true) : [])),
    );
  return h(
    "div",
    { class: "tiles duel" },
    tile(you, rival, commonWords.yourself),
    tile(rival, you, rival ? nameOf(rival) : challengeWords.friend),
  );
}
