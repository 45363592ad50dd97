// What a tournament is called, where it stands, and when something happens next.

import { termsInWords } from "../../contests/terms.js";
import { formatDate, formatDuration } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { dotted, everyMoment, setText } from "../../ui/parts.js";
import { tournamentWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").TournamentSummary} Summary */

loadStyles("style.css", import.meta.url);

const HOUR_MS = 60 * 60_000;

/** @param {Summary} tournament */
export const titleOf = ({ name }) => name ?? tournamentWords.tournament;

/** @param {import("../../api/protocol.js").Tournament} tournament */
export const termsOf = (tournament) =>
  dotted(tournamentWords.rounds(tournament.rounds), ...termsInWords(tournament));

/** @param {Summary} tournament */
export function phaseOf({ status, round, rounds }) {
  if (status === "lobby") return tournamentWords.lobby;
  if (status === "break") return tournamentWords.breakAfter(round, rounds);
  if (status !== "finished") return tournamentWords.roundOf(round, rounds);
  return round ? tournamentWords.finished : tournamentWords.calledOff;
}

/** In two halves, which are easier to read off a wall. @param {string} code */
export const spacedCode = (code) => `${code.slice(0, 4)}\u00a0${code.slice(4)}`;

/** @param {import("./live-tournament.js").LiveTournament} live @param {AbortSignal} signal */
export function nextStart(live, signal) {
  const element = h("span", { class: "time-left", role: "timer" });
  everyMoment(() => {
    const { start_at, round } = live.contest;
    element.hidden = start_at === null || live.inRound;
    if (start_at === null) return;
    const left = start_at - live.now();
    const moment = () => formatDate(start_at, { dateStyle: "medium", timeStyle: "short" });
    setText(
      element,
      left > HOUR_MS
        ? tournamentWords.startsAt(round + 1, moment())
        : left > 0
          ? tournamentWords.startsIn(round + 1, formatDuration(left + 999))
          : tournamentWords.dealing,
    );
  }, signal);
  return element;
}
