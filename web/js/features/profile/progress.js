// How the player's results have changed: clean wins, and charts of win rate, time and accuracy.

import { api, mayPass } from "../../api/http.js";
import { errorText } from "../../i18n/errors.js";
import { formatDate, formatDuration, formatPercent } from "../../i18n/language.js";
import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { settings } from "../../player/settings.js";
import { lineChart } from "../../ui/chart.js";
import { choice } from "../../ui/dialog.js";
import { button, fill, h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { section } from "../../ui/parts.js";
import { suitChoices } from "../../ui/settings-dialog.js";
import { progressWords } from "./progress-words.js";

/** @typedef {import("../../api/protocol.js").TrendPoint} Point */

loadStyles("progress.css", import.meta.url);

/** @param {Point} point */
const dayOf = ({ at }) => formatDate(at, { dateStyle: "medium" });

/**
 * @param {string} label
 * @param {Point[]} points
 * @param {(number | null)[]} values
 * @param {number} top the value at the top of the chart
 * @param {(value: number) => string} format
 * @param {(point: number) => void} onPick
 */
function figure(label, points, values, top, format, onPick) {
  /** @param {number} at */
  const text = (at) => (values[at] === null ? null : format(values[at]));
  const chart = lineChart({
    label,
    heights: values.map((value) => (value === null ? null : value / (top || 1))),
    describe: (at) => `${dayOf(points[at])}: ${text(at) ?? progressWords.noValue}`,
    onPick,
  });
  const value = h("b");
  const element = h(
    "div",
    { class: "trend" },
    h("p", { "aria-hidden": "true" }, h("span", {}, label), value),
    chart.element,
    h("small", { "aria-hidden": "true" }, h("span", {}, format(top)), h("span", {}, format(0))),
  );
  /** @param {number} at */
  const show = (at) => (chart.show(at), (value.textContent = text(at) ?? "–"));
  return { element, show };
}

/** The three charts share one cursor. @param {import("../../api/protocol.js").Trend} trend */
function charts({ points }) {
  const times = points.map((point) => point.time_ms);
  const longest = Math.ceil(Math.max(1, ...times.map(Number)) / 300_000) * 300_000;
  const [rates, accuracies] = [points.map((p) => p.win_rate), points.map((p) => p.accuracy)];
  const figures = [
    figure(progressWords.winRate, points, rates, 1, formatPercent, show),
    figure(progressWords.time, points, times, longest, formatDuration, show),
    figure(progressWords.accuracy, points, accuracies, 100, String, show),
  ];
  const caption = h("p", { class: "soft trend-caption" });
  /** @param {number} at */
  function show(at) {
    for (const each of figures) each.show(at);
    caption.textContent = progressWords.covers(points[at].games, dayOf(points[at]));
  }
  show(points.length - 1);
  return [caption, h("div", { class: "trends" }, ...figures.map((each) => each.element))];
}

/** @param {import("../../api/protocol.js").SuitStats} stats */
function cleanWins({ clean_wins, clean_streak, best_clean_streak }) {
  /** @param {string} label @param {number} value */
  const tile = (label, value) => h("p", {}, h("span", {}, label), " ", h("b", {}, `${value}`));
  return [
    h(
      "div",
      { class: "tiles" },
      tile(progressWords.cleanWins, clean_wins),
      tile(progressWords.cleanStreak, clean_streak),
      tile(progressWords.bestCleanStreak, best_clean_streak),
    ),
    h("p", { class: "soft" }, progressWords.cleanNote),
  ];
}

/** @param {AbortSignal} signal */
export function progressSection(signal) {
  const content = h("div", { class: "stack" });
  let wanted = settings.suits;
  /** @param {typeof wanted} suits */
  async function load(suits) {
    wanted = suits;
    content.ariaBusy = "true";
    const shown = await Promise.all([
      api.get("/me/trend", { query: { suits } }),
      api.get("/me/stats"),
    ]).then(
      ([trend, stats]) => [
        ...(trend.points.length > 1
          ? charts(trend)
          : [h("p", { class: "soft trend-caption" }, progressWords.tooFew)]),
        ...cleanWins(stats[suits]),
      ],
      (error) => [
        h("p", { class: "soft" }, errorText(error)),
        mayPass(error) && button(tableWords.retry, () => load(suits)),
      ],
    );
    if (suits !== wanted) return;
    content.ariaBusy = null;
    fill(content, ...shown);
  }
  load(wanted);
  addEventListener("online", () => load(wanted), { signal });
  const tabs = choice(menuWords.suits, suitChoices(), wanted, load);
  tabs.classList.add("tabs");
  const element = section(progressWords.title, tabs, content);
  element.classList.add("progress-sheet");
  return element;
}
