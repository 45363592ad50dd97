// The answer to "Can I still win?" when hidden cards are guesses: a share, never a flat no.

import { h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { guessWords } from "./guess-words.js";

loadStyles("menus.css");

/** The coach is never certain. @param {number} chance */
const percent = (chance) =>
  chance < 0.01 ? "<1%" : chance > 0.99 ? ">99%" : `${Math.round(chance * 100)}%`;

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
  return [
    h("p", { class: "verdict" }, won ? guessWords.depends : guessWords.noneWon),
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
