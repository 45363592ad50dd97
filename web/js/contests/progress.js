// How far a board has got, without its cards.

import { h } from "../ui/dom.js";
import { dotted, setPips } from "../ui/parts.js";
import { contestWords } from "./words.js";

/** @typedef {{sets: number, turned: number, deals_left: number | null}} Progress */

const FACE_DOWN_AT_START = 44;
const DEALS_AT_START = 5;

/** @param {Progress} progress */
export const figuresOf = ({ turned, deals_left }) =>
  dotted(contestWords.turned(turned), deals_left !== null && contestWords.dealsLeft(deals_left));

/**
 * Sets at home, over a line that grows with each card turned and a mark for each deal left. Where
 * there is room, the figures are written out too.
 * @param {Progress} progress
 */
export function progressOf(progress) {
  const { sets, turned, deals_left } = progress;
  const deals = Array.from({ length: DEALS_AT_START }, (_, deal) =>
    h("i", { class: deal < (deals_left ?? 0) && "left" }),
  );
  const line = h("span", { class: "turned" });
  line.style.setProperty("--part", `${turned / FACE_DOWN_AT_START}`);
  return h(
    "span",
    { class: "progress" },
    setPips(sets),
    line,
    h("span", { class: "deals-left" }, ...deals),
    h("span", { class: "figures" }, figuresOf(progress)),
  );
}
