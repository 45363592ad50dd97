// A month of days, with the player's wins. Pressing a day turns the page to it.

import { tableWords } from "../../i18n/table.js";
import { fill, h, iconButton } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { FIRST_DAY, shiftDay } from "./day-picker.js";
import { dayName } from "./result.js";
import { dailyWords } from "./words.js";

/**
 * @typedef {import("../../api/protocol.js").Daily} Daily
 * @typedef {(day: string, wasTapped?: boolean) => void} Choose
 */

const A_MONDAY = "2026-01-05";
/** @type {Record<string, number>} */
const DAYS_BY_KEY = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const WEEK = [...Array(7).keys()];

/** @param {string} day */
const firstOfMonth = (day) => `${day.slice(0, 8)}01`;

/** @param {Daily} daily @param {string} day @param {Choose} onChoice */
function dayButton({ day: chosen, today, month_wins }, day, onChoice) {
  const wins = month_wins.filter((win) => win.day === day);
  const said = wins.map(({ suits, on_the_day }) =>
    (on_the_day ? dailyWords.wonAt : dailyWords.wonLaterAt)(tableWords.suits(suits)),
  );
  const label = [dayName(day), ...said].join(", ");
  return h(
    "button",
    {
      type: "button",
      class: wins.some((win) => win.on_the_day) ? "won" : wins.length > 0 && "won-later",
      title: label,
      "aria-label": label,
      "aria-pressed": `${day === chosen}`,
      "aria-current": day === today && "date",
      "data-day": day,
      disabled: day > today,
      tabindex: day === chosen ? 0 : -1,
      onclick: ({ detail }) => onChoice(day, detail > 0),
    },
    `${Number(day.slice(8))}`,
    h("span", {}, ...wins.map(() => h("i"))),
  );
}

/** @param {Choose} onChoice */
export function calendar(onChoice) {
  let [before, after] = ["", ""];
  const previous = iconButton(dailyWords.previousMonth, ICONS.previous, () => onChoice(before));
  const next = iconButton(dailyWords.nextMonth, ICONS.next, () => onChoice(after));
  const month = h("h2", { "aria-live": "polite" });
  /** @param {string} day @returns {HTMLElement | null} */
  const buttonOf = (day) => weeks.querySelector(`[data-day="${day}"]`);
  /** @param {KeyboardEvent & {target: HTMLElement}} event */
  function onkeydown(event) {
    const [days, { day }] = [DAYS_BY_KEY[event.key], event.target.dataset];
    if (!days || !day || event.altKey) return;
    event.preventDefault();
    buttonOf(shiftDay(day, days))?.focus();
  }
  const weeks = h("tbody", { onkeydown });
  const weekdays = WEEK.map((days) =>
    h("th", { scope: "col" }, dayName(shiftDay(A_MONDAY, days), { weekday: "short" })),
  );
  const element = h(
    "section",
    { class: "panel sheet calendar" },
    h("header", {}, previous, month, next),
    h(
      "table",
      { "aria-label": dailyWords.calendar },
      h("thead", {}, h("tr", {}, ...weekdays)),
      weeks,
    ),
    h(
      "p",
      { class: "soft", "aria-hidden": "true" },
      h("span", {}, h("i", { class: "won" }), dailyWords.wonOnTheDay),
      h("span", {}, h("i", { class: "won-later" }), dailyWords.wonLater),
    ),
  );

  /** @param {Daily} daily */
  function show(daily) {
    const first = firstOfMonth(daily.day);
    [before, after] = [shiftDay(first, -1), firstOfMonth(shiftDay(first, 31))];
    previous.ariaDisabled = `${before < FIRST_DAY}`;
    next.ariaDisabled = `${after > daily.today}`;
    month.textContent = `${dayName(first, { month: "long" })} ${first.slice(0, 4)}`;
    /** @param {string} day */
    const cell = (day) =>
      h("td", {}, day >= first && day < after && dayButton(daily, day, onChoice));
    const rows = [];
    const firstMonday = shiftDay(first, -((new Date(first).getUTCDay() + 6) % 7));
    for (let monday = firstMonday; monday < after; monday = shiftDay(monday, 7))
      rows.push(h("tr", {}, ...WEEK.map((days) => cell(shiftDay(monday, days)))));
    const hadFocus = weeks.contains(document.activeElement);
    fill(weeks, ...rows);
    if (hadFocus) buttonOf(daily.day)?.focus();
  }
  return { element, show };
}
