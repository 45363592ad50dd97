// A day's name, and a result in a form that can be pasted into a chat.

import { d } from "../../i18n/daily.js";
import { formatDate, formatDuration } from "../../i18n/index.js";
import { t } from "../../i18n/table.js";
import { w } from "../../i18n/together.js";
import { copyFrom, openDialog } from "../../ui/dialog.js";
import { h, toast } from "../../ui/dom.js";
import { publicLink, sendButton } from "../together/links.js";
import { dotted, mainButton } from "../together/parts.js";

const MEDALS = ["🥇", "🥈", "🥉"];

/** @param {string} day YYYY-MM-DD, in UTC @param {Intl.DateTimeFormatOptions} options */
export const dayName = (day, options = { day: "numeric", month: "long" }) =>
  formatDate(new Date(day), { ...options, timeZone: "UTC" });

/** @param {string} day @param {number} suits */
export const dailyPath = (day, suits) => `/daily/${day}?suits=${suits}`;

/**
 * @param {import("../../net/protocol.js").Daily} daily
 * @param {import("../../net/protocol.js").DailyDeal["suits"]} suits
 * @param {import("../../net/protocol.js").DailyAttempt} attempt one that was won
 */
export function showResult({ day, today, current_streak }, suits, attempt) {
  const { place, hinted, time_ms, moves } = attempt;
  const text = [
    `🕷️ ${d.brag(dayName(day), t.suits(suits))}`,
    dotted(`⏱️ ${formatDuration(time_ms ?? 0)}`, w.moves(moves ?? 0), hinted && d.hinted),
    dotted(
      place ? `${MEDALS[place - 1] ?? "🏁"} ${w.place(place)}` : d.unranked,
      day === today && current_streak > 1 && `🔥 ${d.streakOf(current_streak)}`,
    ),
    publicLink(dailyPath(day, suits)),
  ]
    .filter(Boolean)
    .join("\n");
  const field = h("textarea", { readonly: true, rows: 6, "aria-label": d.result }, text);
  const copy = mainButton(d.copy, async () => (await copyFrom(field)) && toast(d.copied));
  copy.autofocus = true;
  openDialog(d.result, [field, h("div", { class: "actions" }, copy, sendButton({ text }))]);
}
