// The daily deal: `/daily` for today, and `/daily/{day}` for any day.

import { d } from "../../i18n/daily.js";
import { errorText } from "../../i18n/errors.js";
import { formatDuration } from "../../i18n/index.js";
import { m } from "../../i18n/menus.js";
import { t } from "../../i18n/table.js";
import { w } from "../../i18n/together.js";
import { api, ApiError, failedWith } from "../../net/api.js";
import { asPlayer } from "../../state/session.js";
import { settings } from "../../state/settings.js";
import { choice, toggle } from "../../ui/dialog.js";
import { button, fill, h, iconButton, loadStyles, navigate, toast } from "../../ui/dom.js";
import { suitChoices } from "../../ui/settings-dialog.js";
import { handOver } from "../play/opening.js";
import { GLYPHS } from "../together/icons.js";
import { whoAmI } from "../together/identity.js";
import { pagedList } from "../together/paged.js";
import {
  dotted,
  everyMoment,
  pageLink,
  placeBadge,
  section,
  setText,
  within,
} from "../together/parts.js";
import { nameOf } from "../together/people.js";
import { mountShell } from "../together/shell.js";
import { dayPicker } from "./day-picker.js";
import { showResult } from "./result.js";

/**
 * @typedef {import("../../net/protocol.js").Daily} Daily
 * @typedef {import("../../net/protocol.js").DailyDeal} DailyDeal
 */

loadStyles("menus.css");
loadStyles("lists.css");

const SUIT_SIGNS = { 1: "♠", 2: "♠♥", 4: "♠♥♦♣" };

/** @param {Daily} daily @param {DailyDeal} deal */
function dealRow(daily, deal) {
  const { suits, unranked } = deal;
  const latest = unranked ?? deal.attempt;
  // A place on the leaderboard stays in view when the deal is played again later.
  const attempt = deal.attempt?.place ? deal.attempt : latest;
  const isToday = daily.day === daily.today;
  async function play() {
    const snapshot = await asPlayer(() => api.post(`/daily/${daily.day}/${suits}/games`));
    handOver(snapshot);
    navigate(`/g/${snapshot.id}`);
  }
  const won = attempt?.status === "won";
  const outcome = won
    ? dotted(
        formatDuration(attempt.time_ms ?? 0),
        attempt.place ? w.place(attempt.place) : d.unranked,
        attempt.hinted && d.hinted,
      )
    : attempt && (attempt.status === "playing" ? d.underWay : d.gaveUp);
  const actions = [
    won && iconButton(d.share, GLYPHS.share, () => showResult(daily, suits, attempt)),
    latest?.status === "playing"
      ? pageLink(`/g/${latest.game_id}`, { class: "button primary" }, d.resume)
      : attempt && isToday
        ? pageLink(`/g/${attempt.game_id}/replay`, { class: "button" }, w.replay)
        : button(t.play, play, { class: isToday ? "button primary" : "button" }),
  ];
  const signs = [...SUIT_SIGNS[suits]].map((sign) =>
    h("i", { class: "♥♦".includes(sign) && "red", "data-sign": `${sign}\ufe0e` }),
  );
  return h(
    "li",
    { "aria-label": t.suits(suits) },
    h("span", { class: "suit-signs", "aria-hidden": "true" }, ...signs),
    h(
      "div",
      { class: "row-text" },
      h("b", {}, t.suits(suits)),
      h("small", { class: won && "won" }, outcome ?? d.notPlayed),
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
  const board = h("div");
  /** @param {import("../../net/protocol.js").LeaderboardEntry} entry */
  const row = ({ place, player, game_id, time_ms, moves, hinted }) =>
    h(
      "li",
      { class: player.id === myId && "mine" },
      placeBadge(place),
      pageLink(
        `/g/${game_id}/replay`,
        { class: "row-text row-link" },
        nameOf({ player }, player.id === myId && w.you),
        h("small", {}, dotted(w.moves(moves), hinted && d.hinted)),
      ),
      h("b", { class: "figure" }, formatDuration(time_ms)),
    );
  function load() {
    const empty = bots ? d.noBots : day === today ? d.nobodyYet : d.nobody;
    fill(board, pagedList(`/daily/${day}/${suits}/leaderboard?bots=${bots}`, row, empty));
  }
  load();
  const tabs = choice(m.suits, suitChoices(), suits, (chosen) => {
    suits = chosen;
    history.replaceState(null, "", `?suits=${suits}`);
    load();
  });
  tabs.classList.add("tabs");
  return section(
    d.leaderboard,
    tabs,
    board,
    toggle(d.bots, bots, (on) => ((bots = on), load())),
  );
}

/** @param {Daily} daily */
function streaks({ current_streak, best_streak }) {
  /** @param {string} label @param {number} days */
  const tile = (label, days) => h("p", {}, h("span", {}, label), " ", h("b", {}, `${days}`));
  return h(
    "div",
    { class: "tiles" },
    tile(d.streak, current_streak),
    tile(d.bestStreak, best_streak),
  );
}

/** @param {HTMLElement} root @param {(string | undefined)[]} params @param {AbortSignal} signal */
export async function mount(root, [day], signal) {
  /** @type {Promise<Daily>} */
  const asking = api
    .get(day ? `/daily?day=${day}` : "/daily")
    .catch((error) =>
      Promise.reject(failedWith(error, "invalid") ? new ApiError("not_found") : error),
    );
  const [first, me] = await Promise.all([asking, whoAmI()]);
  if (signal.aborted) return;
  const { subtitle, content } = mountShell(root, "daily", w.daily, "daily");
  // The picker is never redrawn: that would move the cursor of somebody typing a date.
  const picker = dayPicker(first.today, turnTo);
  const sheet = content.appendChild(h("div", { class: "panel sheet" }, picker.element));
  let [shown, wanted, stay] = [first.day, first.day, within(signal)];

  /** @param {string} another */
  async function turnTo(another) {
    wanted = another;
    try {
      /** @type {Daily} */
      const daily = await api.get(`/daily?day=${another}`);
      if (signal.aborted || wanted !== another) return;
      const path = another === daily.today ? "/daily" : `/daily/${another}`;
      history.replaceState(null, "", path + location.search);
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
        setText(subtitle, d.nextIn(formatDuration(endsAt - Date.now())));
        if (Date.now() > endsAt) navigate(location.href, { replace: true });
      }, stay.signal);
    } else {
      fill(subtitle, pageLink("/daily", {}, d.today));
    }
    picker.show(daily.day);
    while (picker.element.nextSibling) picker.element.nextSibling.remove();
    sheet.append(
      h("ul", { class: "rows deals" }, ...daily.deals.map((deal) => dealRow(daily, deal))),
      h("p", { class: "soft" }, isToday ? d.todayNote : d.pastNote),
    );
    if (daily.best_streak > 0) sheet.append(streaks(daily));
    sheet.nextSibling?.remove();
    content.append(leaderboard(daily, me?.id));
  }
  show(first);
}
