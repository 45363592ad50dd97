// Rated puzzles: `/puzzles` for the next one, and `/puzzles/{id}` for any, such as "daily".

import { failedWith } from "../../api/http.js";
import { siteUrl } from "../../api/site.js";
import { mountShell } from "../../app/shell.js";
import { commonWords } from "../../i18n/common.js";
import { goalWords } from "../../i18n/goals.js";
import { language } from "../../i18n/language.js";
import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { knownPlayer } from "../../player/session.js";
import { barButton } from "../../table/screen.js";
import { choice, linkField, openDialog } from "../../ui/dialog.js";
import { button, h, navigate, reopenPage, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { publicLink, sendButton } from "../../ui/links.js";
import { puzzleLabels } from "./labels.js";
import {
  catchUp,
  chooseSuits,
  chosenSuits,
  refreshRating,
  report,
  shelf,
  takeById,
  takeNext,
  wasTried,
} from "./shelf.js";
import { Solving } from "./solving.js";
import { puzzleWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Puzzle} Puzzle */

const FIRST_RATING = 1500;

/** @param {number} change */
const signed = (change) =>
  change.toLocaleString(language(), { signDisplay: "exceptZero" }).replace("-", "−");

/** Why there is no next puzzle, if that is no passing failure. @param {unknown} error */
function lackOf(error) {
  if (failedWith(error, "not_found")) return puzzleWords.allTried;
  if (failedWith(error, "offline")) return puzzleWords.noneKept;
  throw error;
}

/**
 * Puzzles replace each other in the history, so that Back leaves them.
 * @param {Promise<Puzzle>} taking
 * @param {AbortSignal} signal
 * @param {boolean} [isDaily]
 */
async function goTo(taking, signal, isDaily = false) {
  const { id } = await taking;
  if (!signal.aborted) navigate(`/puzzles/${id}`, { replace: true, state: { isDaily } });
}

/** @param {AbortSignal} signal */
const goToNext = (signal) => goTo(takeNext(), signal).catch((error) => toast(lackOf(error)));

/** @param {Puzzle} puzzle @param {AbortSignal} signal */
function showOptions(puzzle, signal) {
  const url = publicLink(`/puzzles/${puzzle.id}`);
  const link = linkField(url, commonWords.link);
  link.querySelector("[autofocus]")?.removeAttribute("autofocus");
  /** @type {[ReturnType<typeof chosenSuits>, string][]} */
  const counts = [
    [1, "1"],
    [2, "2"],
    [4, "4"],
    ["any", puzzleWords.anySuits],
  ];
  const dialog = openDialog(puzzleLabels.tab, [
    h("p", {}, puzzleWords.rules),
    choice(menuWords.suits, counts, chosenSuits(), chooseSuits),
    h("h3", {}, puzzleWords.share),
    link,
    sendButton({ title: goalWords[puzzle.goal.kind](puzzle.goal.moves), url }),
  ]);
  const before = chosenSuits();
  dialog.addEventListener("close", () => {
    const suits = chosenSuits();
    if (suits !== before && suits !== "any" && suits !== puzzle.suits) goToNext(signal);
  });
}

/** @param {HTMLElement} root @param {Puzzle} puzzle @param {boolean} isDaily @param {AbortSignal} signal */
function show(root, puzzle, isDaily, signal) {
  const rating = h("b");
  // A player may have a rating that this device has yet to hear of.
  const showRating = () =>
    (rating.textContent = `${shelf().rating ?? (knownPlayer() ? "–" : FIRST_RATING)}`);

  /** @type {NonNullable<import("./solving.js").Task["onFirstResult"]>} */
  async function onFirstResult(moves, solved, note) {
    if (wasTried(puzzle.id)) return void note.append(puzzleWords.triedBefore);
    // The line is kept from the start, so that the buttons do not move when the answer comes.
    note.textContent = "…";
    const isSent = await report(puzzle, moves, solved, ({ rating: now, rating_change: change }) => {
      note.textContent =
        change === null ? puzzleWords.triedBefore : puzzleWords.rated(now, signed(change));
      showRating();
    });
    if (note.textContent === "…") note.textContent = isSent ? "" : puzzleWords.sentLater;
  }

  const title = isDaily ? puzzleWords.daily : puzzleWords.puzzle;
  const onNext = () => goToNext(signal);
  const task = { ...puzzle, title, nextLabel: puzzleWords.next, onNext, onFirstResult };
  const { about, meter, undo, say } = new Solving(root, task, signal).screen;
  about.append(
    h("b", {}, title),
    h("small", {}, `${tableWords.suits(puzzle.suits)} · ${puzzleWords.difficulty(puzzle.rating)}`),
  );
  meter.prepend(h("p", {}, h("span", {}, puzzleWords.rating), " ", rating));
  undo.before(
    barButton(puzzleWords.options, ICONS.sliders, () => showOptions(puzzle, signal)),
    barButton(puzzleWords.dailyShort, ICONS.calendar, () => goTo(takeById("daily"), signal, true)),
  );
  if (!shelf().tried.length) say([puzzleWords.firstTime]);
  showRating();
  catchUp(signal, () => refreshRating().then(showRating));
}

/** @param {HTMLElement} root @param {string} cause @param {AbortSignal} signal */
function showLack(root, cause, signal) {
  const { content } = mountShell(root, "puzzles", puzzleLabels.tab);
  const isOffline = cause === puzzleWords.noneKept;
  const retry = () => (isOffline || chooseSuits("any"), reopenPage());
  const action = (isOffline || chosenSuits() !== "any") && {
    label: isOffline ? tableWords.retry : puzzleWords.otherSuits,
  };
  content.append(
    h("div", { class: "panel sheet" }, h("p", {}, cause), action && button(action.label, retry)),
  );
  addEventListener("online", () => reopenPage(), { signal });
}

/** @param {HTMLElement} root @param {string[]} params @param {AbortSignal} signal */
export async function mount(root, [id], signal) {
  const { current } = shelf();
  const unfinished = current && !wasTried(current.id) ? current.id : null;
  const wanted = id ?? unfinished;
  const puzzle = await (wanted ? takeById(wanted) : takeNext().catch(lackOf));
  if (signal.aborted) return;
  if (typeof puzzle === "string") {
    showLack(root, puzzle, signal);
    return;
  }
  const isDaily = id === "daily" || !!history.state?.isDaily;
  // The address is this puzzle's own, so that a reload keeps it and a copied link shares it.
  history.replaceState({ isDaily }, "", siteUrl(`/puzzles/${puzzle.id}`));
  show(root, puzzle, isDaily, signal);
}
