// Something to beat in a daily deal: how the three computers did, and how many people have played.

import { api } from "../../api/http.js";
import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { fill, h, icon } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { markWords } from "./mark-words.js";

/**
 * @typedef {import("../../api/protocol.js").ComputerMark} ComputerMark
 * @typedef {import("../../api/protocol.js").DailyAttempt} DailyAttempt
 * @typedef {"time" | "moves"} Order
 */

/** A win with help beats no computer. @param {DailyAttempt | null} mine @param {ComputerMark} its @param {Order} by */
function beats(mine, its, by) {
  if (!mine || mine.hinted || mine.time_ms === null || mine.moves === null) return false;
  if (its.time_ms === null) return true;
  return by === "time" ? mine.time_ms < its.time_ms : mine.moves < its.moves;
}

/** @param {ComputerMark} mark @param {DailyAttempt | null} mine @param {Order} by */
function markRow(mark, mine, by) {
  const { level, time_ms, moves, sets } = mark;
  const figures = time_ms !== null && [formatDuration(time_ms), commonWords.moves(moves)];
  if (figures && by === "moves") figures.reverse();
  return h(
    "li",
    {},
    h(
      "div",
      { class: "row-text" },
      h("span", {}, markWords.levels[level]),
      beats(mine, mark, by) && h("small", { class: "won" }, markWords.beaten),
    ),
    h(
      "div",
      { class: "row-text" },
      h("b", {}, figures ? figures[0] : markWords.lost),
      h("small", {}, figures ? figures[1] : commonWords.sets(sets)),
    ),
  );
}

/** @param {string} day */
export function marksOf(day) {
  const element = h("div", { class: "computer-marks" });
  let [latest, shownSuits] = [0, 0];
  /** @param {import("../../api/protocol.js").DailyDeal} deal @param {Order} by */
  async function show({ suits, attempt, unranked }, by) {
    const request = ++latest;
    // The computers may take seconds to play a deal, and another deal's marks must not stand in.
    if (suits !== shownSuits) fill(element);
    shownSuits = suits;
    element.ariaBusy = "true";
    // The leaderboard beside it already says when the server cannot be reached.
    const marks = await api
      .get("/daily/{day}/{suits}/marks", { path: { day, suits } })
      .catch(() => null);
    if (request !== latest) return;
    element.ariaBusy = null;
    const mine = attempt?.status === "won" ? attempt : unranked;
    const rows = marks?.computers.map((mark) => markRow(mark, mine, by)) ?? [];
    fill(
      element,
      !!marks?.players && h("p", { class: "soft" }, markWords.played(marks.players)),
      rows.length > 0 && h("h3", { class: "caption" }, icon(ICONS.robot), markWords.computers),
      rows.length > 0 && h("ul", {}, ...rows),
    );
  }
  return { element, show };
}
