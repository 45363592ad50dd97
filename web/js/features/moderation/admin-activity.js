// Whether anybody plays, day by day, and whether the store is backed up.

import { api } from "../../api/http.js";
import { errorText } from "../../i18n/errors.js";
import { formatDate, language } from "../../i18n/language.js";
import { fill, h } from "../../ui/dom.js";
import { adminWords } from "./admin-words.js";

/** @typedef {import("../../api/protocol.js").ActivityDay} ActivityDay */

const DAYS = 30;
const HOUR = 3600;
const DAY = 24 * HOUR;

/** @param {number} seconds */
function ago(seconds) {
  const format = new Intl.RelativeTimeFormat(language());
  if (seconds < HOUR) return format.format(-Math.ceil((seconds + 1) / 60), "minute");
  if (seconds < 2 * DAY) return format.format(-Math.floor(seconds / HOUR), "hour");
  return format.format(-Math.floor(seconds / DAY), "day");
}

/** @param {import("../../api/protocol.js").BackupStatus} backup */
function backupLines({ automatic, age_seconds, failure }) {
  const words = adminWords.backup;
  const last = age_seconds === null ? words.none : words.last(ago(age_seconds));
  return [
    h("p", {}, automatic ? last : words.off),
    failure && h("p", { class: "field-error" }, words.failed(failure)),
  ];
}

/** @param {ActivityDay} day @param {number} most the players on the busiest day */
function row({ day, new_players, returning_players, games, wins }, most) {
  const date = formatDate(new Date(day), { day: "numeric", month: "short", timeZone: "UTC" });
  const counts = [new_players, returning_players, games, wins];
  const element = h(
    "tr",
    {},
    h("th", { scope: "row" }, date),
    ...counts.map((count) => h("td", {}, count.toLocaleString(language()))),
  );
  element.style.setProperty("--share", `${(100 * (new_players + returning_players)) / most}%`);
  return element;
}

/** @param {ActivityDay[]} days from today back */
function table(days) {
  const players = days.map((day) => day.new_players + day.returning_players);
  const shown = days.slice(0, players.findLastIndex(Boolean) + 1);
  if (!shown.length) return h("p", { class: "soft" }, adminWords.nobodyPlayed(DAYS));
  const headings = adminWords.activityColumns.map((name) => h("th", { scope: "col" }, name));
  return h(
    "table",
    { class: "activity" },
    h("caption", { class: "soft" }, adminWords.activityNote),
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...shown.map((day) => row(day, Math.max(...players)))),
  );
}

/** @param {{token: string}} desk */
export function activity({ token }) {
  const host = h("div", { class: "stack" });
  api.get("/admin/activity", { token, query: { days: DAYS } }).then(
    ({ days, backup }) => fill(host, ...backupLines(backup), table(days)),
    (error) => fill(host, h("p", { class: "soft", role: "alert" }, errorText(error))),
  );
  return host;
}
