// Why a card cannot move, in the terms of the cards on this table.

import { shortName } from "../../i18n/points.js";
import { fits, rankOf, RANKS, runLength } from "../../rules/cards.js";
import { toast } from "../../ui/dom.js";
import { beginnerWords } from "./beginner-words.js";

/**
 * @param {import("../../rules/table.js").VisibleColumn[]} columns
 * @param {import("../../board/board.js").Place} place of a card that cannot move
 * @returns {string | null} null for an empty column
 */
export function whyBlocked(columns, { column, index }) {
  const { down, up } = columns[column];
  if (index < down) return beginnerWords.faceDown;
  const cards = /** @type {string[]} */ (up.slice(index - down));
  if (!cards.length) return null;
  const name = shortName(cards[0]);
  if (runLength(cards) < cards.length) {
    const cover = cards.findIndex((_, at) => runLength(cards.slice(0, at + 1)) <= at);
    const say = fits(cards[cover], cards[cover - 1])
      ? beginnerWords.otherSuit
      : beginnerWords.covered;
    return say(name, shortName(cards[cover]));
  }
  const parent = rankOf(cards[0]) + 1;
  return parent === RANKS.length ? beginnerWords.king : beginnerWords.noParent(name, parent);
}

/** @param {import("../../table/table.js").Table} table */
export function explainBlockedCards(table) {
  table.onBlocked = (place) => {
    const why = whyBlocked(table.game.state.columns, place);
    if (why) toast(why);
  };
}
