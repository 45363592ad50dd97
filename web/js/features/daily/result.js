// A day's name, and a result in a form that can be pasted into a chat.

import { commonWords } from "../../i18n/common.js";
import { formatDate, formatDuration } from "../../i18n/language.js";
import { tableWords } from "../../i18n/table.js";
import { winWords } from "../../i18n/wins.js";
import { copyFrom, openDialog } from "../../ui/dialog.js";
import { h, toast } from "../../ui/dom.js";
import { publicLink, sendButton } from "../../ui/links.js";
import { dotted, mainButton } from "../../ui/parts.js";
import { dailyWords } from "./words.js";

const MEDALS = ["🥇", "🥈", "🥉"];

/** @param {string} day YYYY-MM-DD, in UTC @param {Intl.DateTimeFormatOptions} options */
export const dayName = (day, options = { day: "numeric", month: "long" }) =>
  formatDate(new Date(day), { ...options, timeZone: "UTC" });

/** @param {string} day @param {number} suits */
export const dailyPath = (day, suits) => `/daily/${day}?suits=${suits}`;

/**
 * @param {import("../../api/protocol.js").Daily} daily
 * @param {import("../../api/protocol.js").DailyDeal["suits"]} suits
 * @param {import("../../api/protocol.js").DailyAttempt} attempt one that was won
 */
export function showResult({ day, today, current_streak }, suits, attempt) {
  const { place, hinted, time_ms, moves } = attempt;
  const text = [
    `🕷️ ${dailyWords.brag(dayName(day), tableWords.suits(suits))}`,
    dotted(
      `⏱️ ${formatDuration(time_ms ?? 0)}`,
      commonWords.moves(moves ?? 0),
      hinted && winWords.withHelp,
    ),
    dotted(
      place ? `${MEDALS[place - 1] ?? "🏁"} ${commonWords.place(place)}` : dailyWords.unranked,
      attempt.too_fast && !!place && dailyWords.amongBots,
      day === today && current_streak > 1 && `🔥 ${dailyWords.streakOf(current_streak)}`,
    ),
    publicLink(dailyPath(day, suits)),
  ]
    .filter(Boolean)
    .join("\n");
  const field = h("textarea", { readonly: true, rows: 6, "aria-label": dailyWords.result }, text);
  const copy = mainButton(
    dailyWords.copy,
    async () => (await copyFrom(field)) && toast(dailyWords.copied),
  );
  copy.autofocus = true;
  openDialog(dailyWords.result, [
    field,
    h("div", { class: "actions" }, copy, sendButton({ text })),
  ]);
}
