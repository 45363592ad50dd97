// Choosing a day: a step either way, the browser's calendar, or a typed date.

import { h, icon, iconButton } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { dayName } from "./result.js";
import { dailyWords } from "./words.js";

export const FIRST_DAY = "2026-01-01";
const DAY_MS = 86_400_000;

/** @param {string} day @param {number} days */
export const shiftDay = (day, days) =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/** @param {string} today @param {(day: string) => void} onChoice */
export function dayPicker(today, onChoice) {
  let day = today;
  /** @param {string} wanted */
  const exists = (wanted) => wanted >= FIRST_DAY && wanted <= today;
  /** @param {string} wanted */
  function choose(wanted) {
    if (exists(wanted)) onChoice((day = wanted));
  }
  /** @param {number} days */
  const shifted = (days) => shiftDay(day, days);
  const previous = iconButton(dailyWords.previousDay, ICONS.previous, () => choose(shifted(-1)));
  const next = iconButton(dailyWords.nextDay, ICONS.next, () => choose(shifted(1)));
  // The browser's own calendar opens from a field that lies over the day's name, unseen until
  // somebody types in it.
  const field = h("input", {
    type: "date",
    min: FIRST_DAY,
    max: today,
    "aria-label": dailyWords.day,
    onclick: () => void field.showPicker?.(),
    onchange: () => choose(field.value),
    onkeyup: () => field.classList.add("typing"),
    onblur: () => (field.classList.remove("typing"), void (field.value = day)),
  });
  const name = h("b", { "aria-hidden": "true" });
  const element = h(
    "div",
    { class: "day-picker" },
    previous,
    h("div", {}, icon(ICONS.calendar), name, field),
    next,
  );
  /** @param {string} shown */
  function show(shown) {
    day = shown;
    name.textContent = dayName(day, { dateStyle: "long" });
    previous.ariaDisabled = `${!exists(shifted(-1))}`;
    next.ariaDisabled = `${!exists(shifted(1))}`;
    if (document.activeElement !== field) field.value = day;
  }
  return { element, show };
}
