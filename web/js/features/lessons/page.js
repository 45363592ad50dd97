// The lessons, `/lessons`. `#3` opens the third; otherwise they go on from the last one done.

import { siteUrl } from "../../api/site.js";
import { PracticeGame } from "../../game/practice-game.js";
import { tableWords } from "../../i18n/table.js";
import { recall, remember, settings } from "../../player/settings.js";
import { play, visible } from "../../rules/moves.js";
import { markCommand } from "../../table/marks.js";
import { mountPractice } from "../../table/practice.js";
import { barButton } from "../../table/screen.js";
import { button, h, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { mainButton } from "../../ui/parts.js";
import { explainBlockedCards } from "./blocked.js";
import { LESSONS, nextStep } from "./lessons.js";
import { lessonWords } from "./words.js";

loadStyles("style.css", import.meta.url);

/** In this many lessons every move is pointed at. Later ones wait to be asked for a hint. */
const GUIDED = 2;

/** Lessons replace each other in the history, so that Back leaves them. @param {number} number */
const openLesson = (number) => navigate(`/lessons#${number}`, { replace: true });

function wantedNumber() {
  const choices = [Number(location.hash.slice(1)), recall("lessonsDone") + 1];
  return choices.find((number) => LESSONS[number - 1]) ?? 1;
}

/**
 * Takes the columns that a lesson leaves out off the felt, and away from a screen reader.
 * @param {import("../../table/table.js").Table} table
 * @param {number[]} closed
 */
function hideColumns({ board, spots }, closed) {
  const slots = board.element.querySelectorAll(".slot");
  const groups = spots.element.querySelectorAll("[role=group]");
  for (const column of closed)
    for (const parts of [slots, groups]) parts[column].classList.add("closed");
  if (closed.length) spots.cursor = { column: closed.length / 2, index: Infinity };
}

/** @param {number} number */
const progress = (number) =>
  h(
    "span",
    { class: "lesson-pips", "aria-hidden": "true" },
    ...LESSONS.map((_, at) => h("i", { class: at < number && "reached" })),
  );

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export function mount(root, _params, signal) {
  const number = wantedNumber();
  const lesson = LESSONS[number - 1];
  const { start, closed, isDone } = lesson;
  const words = lessonWords.lessons[lesson.name];
  history.replaceState(null, "", siteUrl(`/lessons#${number}`));
  remember("lessonsOffered", true);

  const game = new PracticeGame({ start, play, show: visible, closed }, signal);
  const page = {
    title: lessonWords.title,
    task: words.task,
    class: closed.length ? "lesson tiny" : "lesson",
  };
  const { table, about, meter, controls, undo, say } = mountPractice(root, game, page, signal);
  about.append(h("b", {}, lessonWords.numbered(number, LESSONS.length)));
  meter.append(progress(number));
  hideColumns(table, closed);
  explainBlockedCards(table);

  const again = button(lessonWords.again, () => (game.set([], true), teach()));
  const isLast = number === LESSONS.length;
  const skip = barButton(lessonWords.skip, ICONS.next, () => openLesson(number + 1));
  const hint = barButton(tableWords.hint, ICONS.hint, () => table.hint());
  table.hint = () => void (game.canAct && teach(true));
  controls.append(undo, hint, ...(isLast ? [] : [skip]));
  const deal = barButton(tableWords.deal, ICONS.deal, () => table.deal(), "deal");
  if (start.stock.length) controls.append(deal);

  function teach(points = number <= GUIDED) {
    const step = nextStep(lesson, game.position);
    markCommand(table.board, points ? step : null);
    const how = number === 1 && ` ${lessonWords.howToMove[settings.tap]}`;
    if (step) say([words.rule, how]);
    else say([lessonWords.astray], [again]);
  }

  function praise() {
    game.set(game.steps, false);
    markCommand(table.board, null);
    hint.ariaDisabled = deal.ariaDisabled = "true";
    remember("lessonsDone", number);
    const onward = isLast
      ? [
          button(lessonWords.toPuzzles, () => navigate("/puzzles", { replace: true })),
          mainButton(tableWords.play, () => navigate("/", { replace: true })),
        ]
      : [mainButton(lessonWords.next, () => openLesson(number + 1))];
    say([h("b", { class: "good" }, lessonWords.done), " ", words.moral], onward);
    onward.at(-1)?.focus({ preventScroll: true });
  }

  // What was said about a refused move is out of date after the next one.
  game.on("sent", () => root.querySelector(".toast")?.remove());
  game.on("applied", () => (isDone(game.position) ? praise() : teach()));
  teach();
}
