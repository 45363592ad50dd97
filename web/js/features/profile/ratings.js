// The player's ratings, each with a chart of how it has changed.

import { api } from "../../api/http.js";
import { formatDate } from "../../i18n/language.js";
import { lineChart } from "../../ui/chart.js";
import { fill, h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { dotted, section } from "../../ui/parts.js";
import { ratingWords } from "./rating-words.js";

loadStyles("progress.css", import.meta.url);

const FIRST_RATING = 1500;

/**
 * @param {string} label
 * @param {string} rated how many results the rating rests on
 * @param {import("../../api/protocol.js").Rating} rating
 * @param {import("../../api/protocol.js").RatingPoint[]} history
 */
function figure(label, rated, { provisional }, history) {
  const values = [FIRST_RATING, ...history.map((point) => point.rating)];
  const low = Math.floor(Math.min(...values) / 100) * 100;
  const high = Math.floor(Math.max(...values) / 100) * 100 + 100;
  /** @param {number} at */
  function when(at) {
    if (at === history.length) return dotted(rated, provisional && ratingWords.provisional);
    return at ? formatDate(history[at - 1].at, { dateStyle: "medium" }) : ratingWords.start;
  }
  const [value, caption] = [h("b"), h("p", { class: "soft", "aria-hidden": "true" })];
  const chart = lineChart({
    label,
    heights: values.map((each) => (each - low) / (high - low)),
    describe: (at) => `${when(at)}: ${values[at]}`,
    onPick: show,
  });
  /** @param {number} at */
  function show(at) {
    chart.show(at);
    value.textContent = `${values[at]}`;
    caption.textContent = when(at);
  }
  show(history.length);
  return h(
    "div",
    { class: "trend" },
    h("p", { "aria-hidden": "true" }, h("span", {}, label), value),
    chart.element,
    h("small", { "aria-hidden": "true" }, h("span", {}, `${high}`), h("span", {}, `${low}`)),
    caption,
  );
}

async function figures() {
  const [now, past] = await Promise.all([api.get("/me/ratings"), api.get("/me/ratings/history")]);
  const { puzzles, puzzlesRated, races, racesRated } = ratingWords;
  return [
    past.puzzles.length > 0 &&
      figure(puzzles, puzzlesRated(now.puzzles.games), now.puzzles, past.puzzles),
    ...Object.entries(now.races).map(
      ([suits, rating]) =>
        past.races[suits].length > 0 &&
        figure(races(Number(suits)), racesRated(rating.games), rating, past.races[suits]),
    ),
  ].filter(Boolean);
}

/** Stays hidden until the player has a rating. @param {AbortSignal} signal */
export function ratingsSection(signal) {
  const content = h("div", { class: "trends" });
  const element = section(ratingWords.title, content);
  element.hidden = true;
  async function load() {
    // The sections beside this one already say when the server cannot be reached.
    const shown = await figures().catch(() => null);
    if (!shown) return;
    fill(content, ...shown);
    element.hidden = !shown.length;
  }
  load();
  addEventListener("online", load, { signal });
  return element;
}
