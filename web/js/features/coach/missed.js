// Offers the puzzles that a game left unsolved.

import { site } from "../../api/site.js";
import { goalWords } from "../../i18n/goals.js";
import { missedChances } from "../../rules/missed.js";
import { h } from "../../ui/dom.js";
import { pageLink } from "../../ui/parts.js";
import { reasonWords } from "./reason-words.js";

/** Stays hidden unless the game has some. @param {import("./coach.js").Stage} stage */
export function missedSection({ snapshot, reel, signal }) {
  const element = h("section", { class: "missed", hidden: true });
  /** @param {import("../../rules/missed.js").Chance} chance @param {number} at */
  const link = ({ step, goal }, at) =>
    pageLink(
      `/g/${snapshot.id}/puzzles#${at + 1}`,
      { class: "button" },
      goalWords[goal.kind](goal.moves),
      h("small", {}, reasonWords.beforeMove(step + 1)),
    );
  if (site.features.includes("puzzles"))
    missedChances(reel.last, (step) => reel.at(step).state, signal).then((chances) => {
      element.append(
        h("h2", {}, reasonWords.puzzles),
        h("p", { class: "soft" }, reasonWords.puzzlesNote),
        ...chances.map(link),
      );
      element.hidden = !chances.length;
    });
  return element;
}
