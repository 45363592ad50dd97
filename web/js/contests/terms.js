// The options that races and tournaments share: as fields, and in words.

import { menuWords } from "../i18n/menus.js";
import { tableWords } from "../i18n/table.js";
import { choice, toggle } from "../ui/dialog.js";
import { loadStyles } from "../ui/loading.js";
import { suitChoices } from "../ui/settings-dialog.js";
import { contestWords } from "./words.js";

/**
 * @typedef {Pick<import("../api/protocol.js").NewRace,
 *   "suits" | "time_limit_ms" | "undo" | "hints" | "difficulty">} Terms
 * @typedef {(change: Partial<Terms>) => void} Change
 */

loadStyles("menus.css");

const MINUTE_MS = 60_000;
const LIMITS_IN_MINUTES = [5, 10, 15, 30, 45, 60];

/** A line may break between them, but not inside one. @param {import("./live.js").Contest} contest */
export const termsInWords = ({ suits, difficulty, time_limit_ms, undo, hints }) =>
  [
    tableWords.suits(suits),
    difficulty && contestWords.levels[difficulty],
    contestWords.minutes(Math.ceil(time_limit_ms / MINUTE_MS)),
    !undo && contestWords.undoOff,
    hints ? contestWords.hintsOn : contestWords.hintsOff,
  ].map((term) => term && term.replaceAll(" ", "\u00a0"));

/** In a change, null means "as it was", so no difficulty has a word. @template {Partial<Terms>} Given @param {Given} changed */
export const asChange = ({ difficulty, ...rest }) => ({
  ...rest,
  difficulty: difficulty === null ? /** @type {const} */ ("any") : difficulty,
});

/** @param {Terms} terms @param {Change} change */
export const suitsField = (terms, change) =>
  choice(menuWords.suits, suitChoices(), terms.suits, (suits) => change({ suits }));

/** @param {string} legend @param {Terms} terms @param {Change} change */
export function timeLimitField(legend, terms, change) {
  /** @type {[number | null | undefined, string][]} */
  const limits = LIMITS_IN_MINUTES.map((minutes) => [minutes * MINUTE_MS, `${minutes}`]);
  // The server picks a limit to suit the deal, until the host names one.
  if (!terms.time_limit_ms) limits.unshift([terms.time_limit_ms, contestWords.usual]);
  const field = choice(legend, limits, terms.time_limit_ms, (time_limit_ms) =>
    change({ time_limit_ms }),
  );
  field.classList.add("uneven");
  return field;
}

/** @param {Terms} terms @param {Change} change */
export function difficultyField(terms, change) {
  const { easy, medium, hard } = tableWords.difficulty;
  /** @type {[Terms["difficulty"], string][]} */
  const levels = [
    [null, menuWords.anyLevel],
    ["easy", easy],
    ["medium", medium],
    ["hard", hard],
  ];
  return choice(menuWords.difficulty, levels, terms.difficulty ?? null, (difficulty) =>
    change({ difficulty }),
  );
}

/** @param {Terms} terms @param {Change} change */
export const helpSwitches = (terms, change) => [
  toggle(contestWords.allowUndo, terms.undo ?? true, (undo) => change({ undo })),
  toggle(contestWords.allowHints, !!terms.hints, (hints) => change({ hints })),
];
