// What a quick race did to its racers' ratings.

import { h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { quickWords } from "./quick-words.js";

loadStyles("quick.css", import.meta.url);

/** @param {number} change */
const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** For a row of the standings. @param {import("../../api/protocol.js").Racer} racer */
export function ratingInWords({ rating, rating_change }) {
  if (rating === null) return null;
  if (rating_change === null) return quickWords.rated(`${rating}`);
  return quickWords.rated(`${rating + rating_change}\u00a0(${signed(rating_change)})`);
}

/** What a racer who is done is told of their own rating. @param {import("./live-race.js").LiveRace} live */
export function ownRating({ race, seat }) {
  if (!race.quick || !seat || seat.rating === null) return null;
  if (race.status !== "finished") return h("p", { class: "soft" }, quickWords.ratedAtTheEnd);
  const change = seat.rating_change;
  if (change === null) return h("p", { class: "soft" }, quickWords.notRated);
  return h(
    "p",
    { class: "own-rating" },
    h("span", {}, quickWords.yourRating),
    " ",
    h("b", {}, `${seat.rating + change}`),
    " ",
    h("strong", { class: change < 0 ? "down" : "up" }, signed(change)),
  );
}
