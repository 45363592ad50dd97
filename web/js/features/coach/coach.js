// The coach beside a replay: the graph of the chance to win, the figures and the mistakes.

import { api, failedWith, mayPass } from "../../api/http.js";
import { errorText } from "../../i18n/errors.js";
import { formatPercent, language } from "../../i18n/language.js";
import { tableWords } from "../../i18n/table.js";
import { keepClearOf } from "../../table/marks.js";
import { previewLine } from "../../table/preview.js";
import { lineChart } from "../../ui/chart.js";
import { announce, button, fill, h, toast } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { dotted, setText } from "../../ui/parts.js";
import { coachWords } from "./coach-words.js";
import { contestOf } from "./controls.js";
import { missedSection } from "./missed.js";
import { mistakeRow } from "./mistakes.js";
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

/** @param {number} chance */
const percent = (chance) => Math.round(100 * chance);

/** @param {number} change in percentage points */
const signed = (change) =>
  change.toLocaleString(language(), { signDisplay: "exceptZero" }).replace("-", "−");

/**
 * Splits a change in the chance into whole points, which add up to the change that the reader sees.
 * @param {number} before
 * @param {number} loss
 * @param {number} after
 */
function split(before, loss, after) {
  const choice = percent(before - loss) - percent(before);
  return { choice, luck: percent(after) - percent(before) - choice };
}

/** These are sums over every move, so they stand apart from any one move's figures. @param {Coaching} coaching */
function wholeGame({ steps, accuracy, start_chance }) {
  const end = steps.at(-1)?.chance ?? start_chance;
  const loss = steps.reduce((sum, step) => sum + step.loss, 0);
  const { choice, luck } = split(start_chance, loss, end);
  /** @param {string} label @param {string} value */
  const figure = (label, value) => h("p", {}, h("span", {}, label), " ", h("b", {}, value));
  return h(
    "section",
    { class: "whole-game" },
    h("h2", {}, coachWords.wholeGame),
    h(
      "div",
      { class: "coach-figures" },
      figure(coachWords.accuracy, `${accuracy}`),
      figure(coachWords.luck, signed(luck)),
      figure(coachWords.choices, signed(choice)),
    ),
    h(
      "details",
      { class: "soft" },
      h("summary", {}, coachWords.meaning),
      coachWords.note(formatPercent(start_chance), formatPercent(end)),
    ),
  );
}

/** @param {Stage} stage @param {Coaching} coaching @returns {() => void} shows the projector's step */
function present(stage, coaching) {
  const { reel, projector, board, panel, track, signal } = stage;
  const { steps, mistakes, start_chance } = coaching;
  const chances = [start_chance, ...steps.map((step) => step.chance)];
  /** @type {AbortController | undefined} */
  let preview;
  /** Takes away the two moves that are drawn for a mistake. */
  let drawn = new AbortController();
  signal.addEventListener("abort", () => preview?.abort());

  /** @param {number} at */
  function describe(at) {
    const chance = formatPercent(chances[at]);
    // The mistake's own figures are on show, and those of the move before would seem to deny them.
    if (mistakes.includes(at))
      return dotted(coachWords.chanceBefore(at + 1, chance), proof.verdictAt(at));
    const { choice, luck } = split(
      chances[at - 1] ?? chances[0],
      steps[at - 1]?.loss ?? 0,
      chances[at],
    );
    return dotted(
      coachWords.chanceAt(at, chance),
      choice !== 0 && coachWords.byChoice(signed(choice)),
      luck !== 0 && steps[at - 1].luck !== 0 && coachWords.byLuck(signed(luck)),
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
    mistakeRow(stage, coaching, at, (line) => {
      projector.seek(at);
      drawn.abort();
      /** @type {HTMLElement | undefined} */
      let message;
      const say = (/** @type {string} */ point) =>
        keepClearOf((message = toast(point)), board, line);
      preview = previewLine(board, () => reel.at(at).state, line, say);
      preview.signal.addEventListener("abort", () => {
        message?.remove();
        if (projector.step === at && !signal.aborted) show();
      });
    }),
  );
  const findings = h(
    "div",
    { class: "findings", role: "group", tabindex: 0, "aria-label": coachWords.mistakes },
    rows.length
      ? h("ol", { class: "mistakes" }, ...rows.map((row) => row.element))
      : h("p", { class: "verdict" }, coachWords.noMistakes),
    wholeGame(coaching),
    missedSection(stage),
    proof.element,
  );
  fill(panel, findings);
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
    drawn.abort();
    drawn = new AbortController();
    rows[open]?.draw(drawn.signal);
    rows.forEach((row, rank) => row.open(rank === open));
    if (open >= 0 && open !== opened) findings.scrollTop = rows[open].element.offsetTop;
    opened = open;
  }
  projector.beforeChange = () => (preview?.abort(), drawn.abort());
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
