// The coach beside a replay: the graph of the chance to win, the figures and the mistakes.

import { api, failedWith, mayPass } from "../../api/http.js";
import { errorText } from "../../i18n/errors.js";
import { formatPercent, language } from "../../i18n/language.js";
import { describeLine, lineWords } from "../../i18n/lines.js";
import { tableWords } from "../../i18n/table.js";
import { markCommand } from "../../table/marks.js";
import { previewLine } from "../../table/preview.js";
import { describeMove } from "../../table/spots.js";
import { lineChart } from "../../ui/chart.js";
import { announce, button, fill, h, toast } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { dotted, setText } from "../../ui/parts.js";
import { coachWords } from "./coach-words.js";
import { contestOf, playOn } from "./controls.js";
import { proofOf } from "./proof.js";

/**
 * @typedef {import("../../api/protocol.js").Coaching} Coaching
 * @typedef {object} Stage what the replay gives the coach
 * @property {import("../../api/protocol.js").Snapshot} snapshot
 * @property {import("../../game/reel.js").Reel} reel without the undone moves
 * @property {import("./projector.js").Projector} projector
 * @property {import("../../board/board.js").Board} board
 * @property {HTMLElement} panel
 * @property {HTMLElement} track holds the plain slider, whose place the graph takes
 * @property {boolean} isPlaced the reader came for a certain step
 * @property {AbortSignal} signal
 */

loadStyles("coach.css", import.meta.url);

const PROGRESS_MS = 400;

/** In percentage points, with a sign. @param {number} change */
const points = (change) =>
  Math.round(100 * change)
    .toLocaleString(language(), { signDisplay: "exceptZero" })
    .replace("-", "−");

/** @param {Coaching} coaching */
function figuresOf({ steps, accuracy, start_chance }) {
  const luck = steps.reduce((sum, step) => sum + step.luck, 0);
  const loss = steps.reduce((sum, step) => sum + step.loss, 0);
  /** @param {string} label @param {string} value */
  const figure = (label, value) => h("p", {}, h("span", {}, label), " ", h("b", {}, value));
  const [start, end] = [start_chance, steps.at(-1)?.chance ?? start_chance].map(formatPercent);
  return {
    tiles: h(
      "div",
      { class: "coach-figures" },
      figure(coachWords.accuracy, `${accuracy}`),
      figure(coachWords.luck, points(luck)),
      figure(coachWords.choices, points(-loss)),
    ),
    note: h("p", { class: "soft" }, coachWords.note(start, end)),
  };
}

/** @param {Stage} stage @param {Coaching} coaching @param {number} at @param {() => void} preview */
function mistakeRow({ snapshot, reel, projector }, { steps, mistakes }, at, preview) {
  const { command, loss, better, purpose } = steps[at];
  const played =
    command.type === "move" ? describeMove(command, reel.at(at).state) : lineWords.aDeal;
  const heading = h(
    "button",
    { type: "button", onclick: () => projector.seek(at) },
    h("i", { "aria-hidden": "true" }, `${mistakes.indexOf(at) + 1}`),
    h("b", {}, coachWords.move(at + 1)),
    " ",
    h("span", {}, coachWords.cost(Math.max(1, Math.round(100 * loss)))),
  );
  const details = h(
    "div",
    { class: "stack" },
    h("p", {}, h("b", {}, coachWords.better), " ", purpose && describeLine(purpose, better)),
    h(
      "div",
      { class: "actions" },
      button(lineWords.show, preview, { class: "button primary" }),
      snapshot.you.can_reveal && button(coachWords.tryAgain, () => playOn(snapshot, reel.at(at))),
    ),
    h("p", { class: "soft" }, coachWords.played(played)),
  );
  const element = h("li", {}, heading, details);
  /** @param {boolean} isOpen */
  function open(isOpen) {
    heading.ariaExpanded = `${isOpen}`;
    details.hidden = !isOpen;
  }
  return { element, open };
}

/** @param {Stage} stage @param {Coaching} coaching @returns {() => void} shows the projector's step */
function present(stage, coaching) {
  const { reel, projector, board, panel, track, signal } = stage;
  const { steps, mistakes, start_chance } = coaching;
  const chances = [start_chance, ...steps.map((step) => step.chance)];
  /** @type {AbortController | undefined} */
  let preview;
  signal.addEventListener("abort", () => preview?.abort());

  /** @param {number} at */
  function describe(at) {
    const { loss, luck } = steps[at - 1] ?? { loss: 0, luck: 0 };
    const isFelt = (/** @type {number} */ change) => Math.abs(change) >= 0.005;
    return dotted(
      coachWords.chanceAt(at, formatPercent(chances[at])),
      isFelt(loss) && coachWords.byChoice(points(-loss)),
      isFelt(luck) && coachWords.byLuck(points(luck)),
      proof.verdictAt(at),
    );
  }
  const chart = lineChart({
    label: coachWords.graph,
    heights: chances,
    describe: (at) => dotted(describe(at), mistakes.includes(at) && coachWords.mistakeNext),
    onPick: (at) => projector.seek(at),
    drops: steps.map((step) => step.loss),
    numbered: mistakes,
  });
  const caption = h("p", { class: "graph-caption", "aria-hidden": "true" });
  const proof = proofOf(stage, show);
  const rows = mistakes.map((at) =>
    mistakeRow(stage, coaching, at, () => {
      projector.seek(at);
      preview = previewLine(board, () => reel.at(at).state, steps[at].better, toast);
    }),
  );
  const { tiles, note } = figuresOf(coaching);
  const findings = h(
    "div",
    { class: "findings", role: "group", tabindex: 0, "aria-label": coachWords.mistakes },
    rows.length
      ? h("ol", { class: "mistakes" }, ...rows.map((row) => row.element))
      : h("p", { class: "verdict" }, coachWords.noMistakes),
    note,
    proof.element,
  );
  fill(panel, tiles, findings);
  const hadFocus = track.contains(document.activeElement);
  fill(track, caption, chart.element, proof.strip);
  if (hadFocus) chart.element.querySelector("input")?.focus();
  announce(coachWords.ready(coaching.accuracy, mistakes.length));

  let opened = -1;
  function show() {
    const { step, playing } = projector;
    const open = playing ? -1 : mistakes.indexOf(step);
    chart.show(step);
    setText(caption, describe(step));
    markCommand(board, open < 0 ? null : steps[step].better[0]);
    rows.forEach((row, rank) => row.open(rank === open));
    if (open >= 0 && open !== opened) findings.scrollTop = rows[open].element.offsetTop;
    opened = open;
  }
  projector.beforeChange = () => preview?.abort();
  return show;
}

/** @param {Stage} stage */
async function fetchCoaching({ snapshot, reel, panel, signal }) {
  const path = { game_id: snapshot.id };
  const bar = h("progress", { value: 0 });
  fill(panel, h("label", { class: "coach-wait" }, coachWords.working, bar));
  let timer = 0;
  const poll = async () => {
    const answer = await api.get("/games/{game_id}/coach/progress", { path }).catch(() => null);
    bar.value = Math.max(bar.value, answer?.done ?? 0);
    if (bar.isConnected && !signal.aborted) timer = setTimeout(poll, PROGRESS_MS);
  };
  timer = setTimeout(poll, PROGRESS_MS);
  try {
    const coaching = await api.get("/games/{game_id}/coach", { path });
    // The game may have gone on since its replay was loaded.
    while (reel.version < coaching.version && (await reel.loadMore(coaching.version)));
    return coaching;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Stage} stage @param {(show: () => void) => void} onReady takes what to call at each step */
export async function openCoach(stage, onReady) {
  const { snapshot, reel, projector, panel, signal } = stage;
  const { can_reveal, can_suggest } = snapshot.you;
  /** @param {import("../../ui/dom.js").Child[]} content */
  const say = (...content) => fill(panel, h("div", { class: "coach-wait" }, ...content));
  // A viewer has one of these two rights whenever no contest depends on the game.
  if (!can_reveal && !can_suggest) return say(coachWords.closed[contestOf(snapshot.game)]);
  if (!reel.last) return say(coachWords.noMoves);
  try {
    const coaching = await fetchCoaching(stage);
    if (signal.aborted) return;
    onReady(present(stage, coaching));
    const isUntouched = !stage.isPlaced && !projector.step && !projector.playing;
    projector.seek(isUntouched ? (coaching.mistakes[0] ?? 0) : projector.step);
  } catch (error) {
    const cause = failedWith(error, "unavailable")
      ? coachWords.unavailable
      : failedWith(error, "too_large")
        ? coachWords.tooLong
        : errorText(error);
    say(
      h("p", { role: "alert" }, cause),
      mayPass(error) && button(tableWords.retry, () => openCoach(stage, onReady)),
    );
  }
}
