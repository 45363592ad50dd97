// The daily deal: `/daily` for today, and `/daily/{day}` for any day.

import { api, ApiError, failedWith } from "../../api/http.js";
import { siteUrl } from "../../api/site.js";
import { handOver } from "../../app/play/opening.js";
import { mountShell } from "../../app/shell.js";
import { commonWords } from "../../i18n/common.js";
import { errorText } from "../../i18n/errors.js";
import { formatDuration } from "../../i18n/language.js";
import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { helpFacts } from "../../i18n/wins.js";
import { asPlayer, whoAmI } from "../../player/session.js";
import { reducedMotion, remember, settings } from "../../player/settings.js";
import { choice, toggle } from "../../ui/dialog.js";
import { button, fill, h, iconButton, navigate, reopenPage, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { pagedList } from "../../ui/paged-list.js";
import {
  dotted,
  everyMoment,
  pageLink,
  placeBadge,
  section,
  setText,
  wholeFacts,
  within,
} from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { suitChoices } from "../../ui/settings-dialog.js";
import { calendar } from "./calendar.js";
import { dayPicker } from "./day-picker.js";
import { dailyLabels } from "./labels.js";
import { markWords } from "./mark-words.js";
import { marksOf } from "./marks.js";
import { showResult } from "./result.js";
import { dailyWords } from "./words.js";

/**
 * @typedef {import("../../api/protocol.js").Daily} Daily
 * @typedef {import("../../api/protocol.js").DailyDeal} DailyDeal
 */

loadStyles("menus.css");
loadStyles("lists.css");
loadStyles("style.css", import.meta.url);

const SUIT_SIGNS = { 1: "♠", 2: "♠♥", 4: "♠♥♦♣" };

/** @param {Daily} daily @param {DailyDeal} deal */
function dealRow(daily, deal) {
  const { suits, unranked } = deal;
  const latest = unranked ?? deal.attempt;
  // A place on the leaderboard stays in view when the deal is played again later.
  const attempt = deal.attempt?.place ? deal.attempt : latest;
  const isToday = daily.day === daily.today;
  async function play() {
    const snapshot = await asPlayer(() =>
      api.post("/daily/{day}/{suits}/games", { path: { day: daily.day, suits } }),
    );
    handOver(snapshot);
    navigate(`/g/${snapshot.id}`);
  }
  const won = attempt?.status === "won";
  const outcome = won
    ? wholeFacts(
        formatDuration(attempt.time_ms ?? 0),
        attempt.place ? commonWords.place(attempt.place) : dailyWords.unranked,
        attempt.too_fast && !!attempt.place && dailyWords.amongBots,
        ...helpFacts(attempt.hinted, attempt.help),
      )
    : attempt && (attempt.status === "playing" ? dailyWords.underWay : dailyWords.gaveUp);
  const actions = [
    won && iconButton(dailyWords.share, ICONS.share, () => showResult(daily, suits, attempt)),
    latest?.status === "playing"
      ? pageLink(`/g/${latest.game_id}`, { class: "button primary" }, dailyWords.resume)
      : attempt && isToday
        ? pageLink(`/g/${attempt.game_id}/replay`, { class: "button" }, commonWords.replay)
        : button(tableWords.play, play, { class: isToday ? "button primary" : "button" }),
  ];
  const signs = [...SUIT_SIGNS[suits]].map((sign) =>
    h("i", { class: "♥♦".includes(sign) && "red", "data-sign": `${sign}\ufe0e` }),
  );
  return h(
    "li",
    { "aria-label": tableWords.suits(suits) },
    h("span", { class: "suit-signs", "aria-hidden": "true" }, ...signs),
    h(
      "div",
      { class: "row-text" },
      h("b", {}, tableWords.suits(suits)),
      h("small", { class: won && "won" }, ...[outcome ?? dailyWords.notPlayed].flat()),
    ),
    ...actions,
  );
}

/** The suit count that the player did best at that day; among equals, their usual one. @param {DailyDeal[]} deals */
function suitsPlayed(deals) {
  /** @param {DailyDeal} deal */
  const weight = ({ suits, attempt, unranked }) =>
    (attempt?.place ? 6 : attempt ? 4 : unranked ? 2 : 0) + Number(suits === settings.suits);
  return deals.reduce((best, deal) => (weight(deal) > weight(best) ? deal : best)).suits;
}

/** @param {Daily} daily @param {string | undefined} myId */
function leaderboard({ day, today, deals }, myId) {
  const asked = Number(new URLSearchParams(location.search).get("suits"));
  let suits = suitChoices().find(([each]) => each === asked)?.[0] ?? suitsPlayed(deals);
  let bots = false;
  /** @type {import("./marks.js").Order} */
  let by = "time";
  const board = h("div");
  const marks = marksOf(day);
  /** @param {import("../../api/protocol.js").LeaderboardEntry} entry */
  const row = ({ place, player, game_id, time_ms, moves, hinted, help }) =>
    h(
      "li",
      { class: player.id === myId && "mine", "data-result": game_id },
      placeBadge(place),
      pageLink(
        `/g/${game_id}/replay`,
        { class: "row-text row-link" },
        nameOf({ player }, player.id === myId && commonWords.you),
        h(
          "small",
          {},
          dotted(
            by === "time" ? commonWords.moves(moves) : formatDuration(time_ms),
            ...helpFacts(hinted, help),
          ),
        ),
      ),
      h("b", { class: "figure" }, by === "time" ? formatDuration(time_ms) : `${moves}`),
    );
  function load() {
    const empty = bots
      ? dailyWords.noBots
      : day === today
        ? dailyWords.nobodyYet
        : dailyWords.nobody;
    const [path, query] = [
      { day, suits },
      { bots, by },
    ];
    for (const deal of deals) if (deal.suits === suits) marks.show(deal, by);
    fill(
      board,
      pagedList(
        (cursor) =>
          api.get("/daily/{day}/{suits}/leaderboard", { path, query: { ...query, cursor } }),
        row,
        empty,
      ),
    );
  }
  load();
  const tabs = choice(menuWords.suits, suitChoices(), suits, (chosen) => {
    suits = chosen;
    history.replaceState(null, "", `?suits=${suits}`);
    load();
  });
  /** @type {[import("./marks.js").Order, string][]} */
  const orders = [
    ["time", markWords.byTime],
    ["moves", markWords.byMoves],
  ];
  const order = choice(markWords.order, orders, by, (chosen) => ((by = chosen), load()));
  for (const each of [tabs, order]) each.classList.add("tabs");
  return section(
    dailyWords.leaderboard,
    tabs,
    marks.element,
    order,
    board,
    toggle(dailyWords.bots, bots, (on) => ((bots = on), load())),
  );
}

/** @param {Daily} daily */
function streaks({ current_streak, best_streak }) {
  /** @param {string} label @param {number} days */
  const tile = (label, days) => h("p", {}, h("span", {}, label), " ", h("b", {}, `${days}`));
  return h(
    "div",
    { class: "tiles" },
    tile(dailyWords.streak, current_streak),
    tile(dailyWords.bestStreak, best_streak),
  );
}

/** @param {HTMLElement} root @param {(string | undefined)[]} params @param {AbortSignal} signal */
export async function mount(root, [day], signal) {
  const asking = api
    .get("/daily", { query: { day } })
    .catch((error) =>
      Promise.reject(failedWith(error, "invalid") ? new ApiError("not_found") : error),
    );
  const [first, me] = await Promise.all([asking, whoAmI()]);
  if (signal.aborted) return;
  const { subtitle, content } = mountShell(root, "daily", dailyLabels.title, "daily");
  remember("dailySeen", first.today);
  // The picker is never redrawn: that would move the cursor of somebody typing a date.
  const picker = dayPicker(first.today, turnTo);
  const sheet = content.appendChild(h("div", { class: "panel sheet" }, picker.element));
  const month = calendar(async (another, wasTapped) => {
    await turnTo(another);
    // The day's deals lie far above the calendar. The keyboard's place must stay in view instead.
    if (wasTapped && shown === another && !signal.aborted)
      sheet.scrollIntoView({ block: "nearest", behavior: reducedMotion() ? "auto" : "smooth" });
  });
  let ranking = content.appendChild(h("section"));
  content.append(month.element);
  let [shown, wanted, stay] = [first.day, first.day, within(signal)];

  /** @param {string} another */
  async function turnTo(another) {
    wanted = another;
    try {
      const daily = await api.get("/daily", { query: { day: another } });
      if (signal.aborted || wanted !== another) return;
      const path = another === daily.today ? "/daily" : `/daily/${another}`;
      history.replaceState(null, "", siteUrl(path) + location.search);
      show(daily);
    } catch (error) {
      if (signal.aborted || wanted !== another) return;
      picker.show(shown);
      toast(errorText(error));
    }
  }

  /** @param {Daily} daily */
  function show(daily) {
    stay.abort();
    [shown, stay] = [daily.day, within(signal)];
    const isToday = daily.day === daily.today;
    if (isToday) {
      const endsAt = daily.ends_at - daily.now + Date.now();
      everyMoment(() => {
        setText(subtitle, dailyWords.nextIn(formatDuration(endsAt - Date.now())));
        if (Date.now() > endsAt) reopenPage();
      }, stay.signal);
    } else {
      fill(subtitle, pageLink("/daily", {}, dailyWords.today));
    }
    picker.show(daily.day);
    while (picker.element.nextSibling) picker.element.nextSibling.remove();
    sheet.append(
      h("ul", { class: "rows deals" }, ...daily.deals.map((deal) => dealRow(daily, deal))),
      h("p", { class: "soft" }, isToday ? dailyWords.todayNote : dailyWords.pastNote),
    );
    if (daily.best_streak > 0) sheet.append(streaks(daily));
    ranking.replaceWith((ranking = leaderboard(daily, me?.id)));
    month.show(daily);
  }
  show(first);
}
