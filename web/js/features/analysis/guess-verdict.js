// The answer to "Can I still win?" when hidden cards are guesses: a share, never a flat no.

import { formatPercent } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { guessWords } from "./guess-words.js";

loadStyles("menus.css");

/** Fewer tries than this may all be won by luck. */
const CONVINCING_WINS = 10;

/** The coach is never certain. @param {number} chance */
const percent = (chance) =>
  (chance < 0.01 ? "<" : chance > 0.99 ? ">" : "") +
  formatPercent(Math.min(0.99, Math.max(0.01, chance)));

/** @param {string} verdict @param {import("../../api/protocol.js").GuessTally} tally */
export function guessVerdict(verdict, { tried, won, lost, hidden, shown, chance }) {
  if (verdict === "winnable" || verdict === "lost")
    return [h("p", { class: `verdict ${verdict}` }, guessWords[verdict])];
  const caveat = shown > 0 && h("p", { class: "soft" }, guessWords.shown);
  if (!hidden) {
    const outcome = won ? "won" : lost ? "lost" : "undecided";
    return [h("p", { class: "verdict" }, guessWords.asTheyLie[outcome]), caveat];
  }
  /** @param {string} figure @param {string} label */
  const tile = (figure, label) => h("p", {}, h("b", {}, figure), " ", h("span", {}, label));
  const undecided = tried - won - lost;
  const outlook = !won ? "noneWon" : won === tried && won >= CONVINCING_WINS ? "allWon" : "depends";
  return [
    h("p", { class: "verdict" }, guessWords[outlook]),
    h(
      "div",
      { class: "tiles shares" },
      tile(guessWords.share(won, tried), guessWords.withCardsKnown),
      tile(percent(chance), guessWords.withCardsHidden),
    ),
    h(
      "p",
      { class: "soft" },
      guessWords.method(hidden),
      lost > 0 && ` ${guessWords.proven(lost)}`,
      undecided > 0 && ` ${guessWords.undecided(undecided)}`,
    ),
    caveat,
  ];
}
