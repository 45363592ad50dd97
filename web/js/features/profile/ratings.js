// The player's ratings, each with a chart of how it has changed.

import { api } from "../../api/http.js";
import { commonWords } from "../../i18n/common.js";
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

/**
 * @param {1 | 2 | 4} suits
 * @param {import("../../api/protocol.js").Rating} rating
 * @param {import("../../api/protocol.js").RatingPoint[]} history
 */
async function raceFigure(suits, rating, history) {
  const { you } = await api.get("/races/top/{suits}", { path: { suits }, query: { limit: 1 } });
  const record = dotted(
    ratingWords.raceRecord(you?.wins ?? 0, rating.games),
    !!you?.place && commonWords.place(you.place),
  );
  return figure(ratingWords.races(suits), record, rating, history);
}

async function figures() {
  const [now, past] = await Promise.all([api.get("/me/ratings"), api.get("/me/ratings/history")]);
  const { puzzles, puzzlesRated } = ratingWords;
  const races = /** @type {const} */ ([1, 2, 4])
    .filter((suits) => past.races[suits].length > 0)
    .map((suits) => raceFigure(suits, now.races[suits], past.races[suits]));
  return [
    past.puzzles.length > 0 &&
      figure(puzzles, puzzlesRated(now.puzzles.games), now.puzzles, past.puzzles),
    ...(await Promise.all(races)),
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
