// The review strip: the solver's verdict after each move, with that position on a small board.

import { api } from "../../api/http.js";
import { Board } from "../../board/board.js";
import { applyPatch, extendLine } from "../../game/transitions.js";
import { describeMove } from "../../table/spots.js";
import { h, iconButton } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { analysisWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Verdict} Verdict */

/** The positions that still stand after every undo, by their number of moves. @param {string} id */
async function positionsOf(id) {
  /** @type {import("../../api/protocol.js").State[]} */
  const line = [];
  /** @type {string | null | undefined} */
  let cursor;
  while (cursor !== null) {
    /** @type {{cursor?: string}} */
    const query = { cursor };
    const replay = await api.get("/games/{game_id}/replay", { path: { game_id: id }, query });
    let { state } = replay;
    extendLine(line, state);
    for (const { patch, command } of replay.diffs)
      extendLine(line, (state = applyPatch(state, patch)), command);
    cursor = replay.next_cursor;
  }
  return line;
}

/** Says no more than is proven. @param {Verdict[]} verdicts */
function summarise(verdicts) {
  const [lastWinnable, firstLost] = [verdicts.lastIndexOf("winnable"), verdicts.indexOf("lost")];
  if (lastWinnable === verdicts.length - 1) return analysisWords.neverLost;
  if (lastWinnable >= 0 && firstLost === lastWinnable + 1) return analysisWords.lostAt(firstLost);
  const proven = [
    lastWinnable >= 0 && analysisWords.winnableUntil(lastWinnable),
    firstLost >= 0 && analysisWords.lostFrom(firstLost),
  ];
  return proven.filter(Boolean).join(" ") || analysisWords.nothingProven;
}

/**
 * @param {import("../../game/source.js").PageGame} game
 * @param {HTMLDialogElement} dialog that will hold it
 */
export async function reviewOf(game, dialog) {
  const review = api.post("/games/{game_id}/review", { path: { game_id: game.id } });
  const [{ moves, verdicts }, positions] = await Promise.all([review, positionsOf(game.id)]);
  if (!dialog.open) return { elements: [], canGoBack: false };

  const felt = h("div", { class: "review-board" });
  const board = new Board(felt);
  dialog.addEventListener("close", () => board.destroy());
  dialog.classList.add("wide");
  const lastWinnable = verdicts.lastIndexOf("winnable");
  const caption = h("p", { class: "review-caption", "aria-hidden": "true" });
  const slider = h("input", {
    type: "range",
    max: moves.length,
    value: Math.min(lastWinnable + 1, moves.length),
    "aria-label": analysisWords.position,
    oninput: show,
  });

  function show() {
    const at = slider.valueAsNumber;
    const move = moves[at - 1];
    const verdict = analysisWords.verdicts[verdicts[at]] ?? analysisWords.verdicts.unknown;
    const what =
      move && (move.type === "move" ? describeMove(move, positions[at - 1]) : analysisWords.aDeal);
    slider.ariaValueText = caption.textContent = move
      ? `${analysisWords.move(at)} · ${verdict} · ${what}`
      : `${analysisWords.theStart} · ${verdict}`;
    board.show(positions[at]);
    const collected = move && positions[at].home.length > positions[at - 1].home.length;
    board.mark(
      "hint",
      move?.type === "move" && !collected ? [{ column: move.to, index: -move.count }] : [],
    );
  }
  show();

  const strip = h(
    "div",
    { class: "review-strip" },
    ...verdicts.map((verdict) => h("i", { class: verdict })),
    slider,
  );
  // A finger cannot pick one move out of a hundred on the strip.
  /** @param {1 | -1} by */
  const stepper = (by) =>
    iconButton(
      by < 0 ? analysisWords.stepBack : analysisWords.stepForward,
      by < 0 ? ICONS.previous : ICONS.next,
      () => {
        slider.stepUp(by);
        show();
      },
    );
  const legend = Object.entries(analysisWords.verdicts).map(([verdict, name]) =>
    h("span", {}, h("i", { class: verdict }), name),
  );
  return {
    elements: [
      h("p", { class: "verdict" }, summarise(verdicts)),
      felt,
      h(
        "div",
        { class: "stack" },
        h("div", { class: "review-steps" }, stepper(-1), strip, stepper(1)),
        caption,
        h("p", { class: "review-legend soft" }, ...legend),
      ),
    ],
    canGoBack: game.canAct && lastWinnable >= 0 && lastWinnable < moves.length,
  };
}
