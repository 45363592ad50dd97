// A mistake in the review: why the computer preferred its line, and both lines on the table.

import { formatPercent } from "../../i18n/language.js";
import { describeLine } from "../../i18n/lines.js";
import { describeCards } from "../../i18n/points.js";
import { pointOf } from "../../rules/points.js";
import { reasonsFor, untilCardShown } from "../../rules/reasons.js";
import { markCommand, point } from "../../table/marks.js";
import { button, h, iconButton } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { coachWords } from "./coach-words.js";
import { playOn } from "./controls.js";
import { describeReasons, reasonWords } from "./reason-words.js";

/** @typedef {import("../../rules/moves.js").Step} Step */

/** Its first move, and how it goes on. @param {import("../../rules/table.js").Table} table @param {Step[]} line */
function describeStart(table, line) {
  const first = pointOf(table, line);
  if (!first) return reasonWords.line(reasonWords.deal, 0, false);
  const moves = line.filter(({ type }) => type === "move").length;
  return reasonWords.line(describeCards(first), moves - 1, moves < line.length);
}

/**
 * Draws the played step in red, beside the computer's in gold.
 * @param {import("../../board/board.js").Board} board
 * @param {Step} played
 * @param {Step} better
 * @param {AbortSignal} signal takes both away
 */
function drawBoth(board, played, better, signal) {
  markCommand(board, better);
  if (played.type === "move") {
    point(board, played, signal).classList.add("played");
    const index = board.piles[played.from].length - played.count;
    board.mark("played", [{ column: played.from, index }]);
  } else board.mark("played", ["stock"]);
  signal.addEventListener("abort", () => (board.mark("played", []), markCommand(board, null)));
}

/**
 * @param {import("./coach.js").Stage} stage
 * @param {import("../../api/protocol.js").Coaching} coaching
 * @param {number} at
 * @param {(line: Step[]) => void} preview
 */
export function mistakeRow({ snapshot, reel, projector, board }, coaching, at, preview) {
  const { steps, mistakes, start_chance } = coaching;
  const { loss, purpose } = steps[at];
  const { state } = reel.at(at);
  const better = /** @type {Step[]} */ (steps[at].better);
  const played = untilCardShown(
    state,
    steps.slice(at).map(({ command }) => /** @type {Step} */ (command)),
  );
  const before = steps[at - 1]?.chance ?? start_chance;
  const heading = h(
    "button",
    { type: "button", onclick: () => projector.seek(at) },
    h("i", { "aria-hidden": "true" }, `${mistakes.indexOf(at) + 1}`),
    h("b", {}, coachWords.move(at + 1)),
    " ",
    h("span", {}, coachWords.cost(formatPercent(before), formatPercent(before - loss))),
  );

  /** @param {"played" | "better"} whose @param {Step[]} line @param {string} show */
  const lineRow = (whose, line, show) =>
    h(
      "div",
      { class: `line ${whose}` },
      h("p", {}, h("b", {}, reasonWords[whose]), " ", describeStart(state, line)),
      iconButton(show, ICONS.play, () => preview(line)),
    );
  const reasons = describeReasons(reasonsFor(state, played, better));
  const details = h(
    "div",
    { class: "stack" },
    // With no fact to tell the lines apart, the review only says what the computer's achieves.
    h("p", { class: "reason" }, reasons || (purpose && describeLine(purpose, better))),
    h(
      "div",
      {},
      lineRow("played", played, reasonWords.showPlayed),
      lineRow("better", better, reasonWords.showBetter),
    ),
    snapshot.you.can_reveal && button(coachWords.tryAgain, () => playOn(snapshot, reel.at(at))),
  );
  return {
    element: h("li", {}, heading, details),
    /** @param {boolean} isOpen */
    open(isOpen) {
      heading.ariaExpanded = `${isOpen}`;
      details.hidden = !isOpen;
    },
    /** @param {AbortSignal} signal */
    draw: (signal) => drawBoth(board, played[0], better[0], signal),
  };
}
