// How the player's results have changed: clean streaks, and charts of win rate, time and accuracy.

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

/**
 * @typedef {import("../../api/protocol.js").Trend} Trend
 * @typedef {import("../../api/protocol.js").TrendPoint} Point
 */

loadStyles("progress.css", import.meta.url);

const LOOK_AGAIN_MS = 1500;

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
  return { element, show, heading: /** @type {HTMLElement} */ (element.firstElementChild) };
}

/** The three charts share one cursor. @param {Trend} trend */
function charts(trend) {
  const { points } = trend;
  const times = points.map((point) => point.time_ms);
  const longest = Math.ceil(Math.max(1, ...times.map(Number)) / 300_000) * 300_000;
  const rates = points.map((point) => point.win_rate);
  /** @param {Trend} latest */
  function accuracyFigure(latest) {
    const values = latest.points.map((point) => point.accuracy);
    const made = figure(progressWords.accuracy, points, values, 100, String, show);
    if (latest.unrated)
      made.heading.append(h("span", { class: "soft" }, progressWords.rating(latest.unrated)));
    return made;
  }
  const figures = [
    figure(progressWords.winRate, points, rates, 1, formatPercent, show),
    figure(progressWords.time, points, times, longest, formatDuration, show),
    accuracyFigure(trend),
  ];
  const caption = h("p", { class: "soft trend-caption" });
  let cursor = points.length - 1;
  /** @param {number} at */
  function show(at) {
    cursor = at;
    for (const each of figures) each.show(at);
    caption.textContent = progressWords.covers(points[at].games, dayOf(points[at]));
  }
  /** Draws the accuracy again, leaving the cursor and the focus where they are. @param {Trend} latest */
  function showAccuracy(latest) {
    const { element: old } = figures[2];
    const hadFocus = old.contains(document.activeElement);
    figures[2] = accuracyFigure(latest);
    old.replaceWith(figures[2].element);
    show(cursor);
    if (hadFocus) figures[2].element.querySelector("input")?.focus({ preventScroll: true });
  }
  show(cursor);
  const all = h("div", { class: "trends" }, ...figures.map((each) => each.element));
  return { elements: [caption, all], showAccuracy };
}

/** @param {import("../../api/protocol.js").SuitStats} stats */
function cleanStreaks({ clean_streak, best_clean_streak }) {
  /** @param {string} label @param {number} value */
  const tile = (label, value) => h("p", {}, h("span", {}, label), " ", h("b", {}, `${value}`));
  return [
    h(
      "div",
      { class: "tiles" },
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
  /** Counts the loads, so that an earlier one's answer is dropped. */
  let loads = 0;
  const askForTrend = () => api.get("/me/trend", { query: { suits: wanted } });

  /**
   * The server rates a few games each time that it is asked, so this asks until none is left.
   * @param {Trend} trend
   * @param {(latest: Trend) => void} showAccuracy
   */
  async function followRating(trend, showAccuracy) {
    const began = loads;
    const isStale = () => signal.aborted || loads !== began;
    while (trend.unrated) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
      if (isStale()) return;
      const latest = document.hidden ? trend : await askForTrend().catch(() => trend);
      if (isStale()) return;
      // Another game has been counted meanwhile, so all three charts change.
      if (latest.points.at(-1)?.at !== trend.points.at(-1)?.at) return void load(wanted);
      if (latest.unrated !== trend.unrated) showAccuracy(latest);
      trend = latest;
    }
  }

  /** @param {typeof wanted} suits */
  async function load(suits) {
    wanted = suits;
    const began = ++loads;
    content.ariaBusy = "true";
    try {
      const [trend, stats] = await Promise.all([askForTrend(), api.get("/me/stats")]);
      if (loads !== began) return;
      const drawn = trend.points.length > 1 ? charts(trend) : null;
      const tooFew = h("p", { class: "soft trend-caption" }, progressWords.tooFew);
      fill(content, ...(drawn?.elements ?? [tooFew]), ...cleanStreaks(stats[suits]));
      if (drawn) followRating(trend, drawn.showAccuracy);
    } catch (error) {
      if (loads !== began) return;
      const retry = mayPass(error) && button(tableWords.retry, () => load(suits));
      fill(content, h("p", { class: "soft" }, errorText(error)), retry);
    }
    content.ariaBusy = null;
  }
  load(wanted);
  addEventListener("online", () => load(wanted), { signal });
  const tabs = choice(menuWords.suits, suitChoices(), wanted, load);
  tabs.classList.add("tabs");
  const element = section(progressWords.title, tabs, content);
  element.classList.add("progress-sheet");
  return element;
}
