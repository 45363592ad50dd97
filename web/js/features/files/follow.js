// Following a game that is played elsewhere: the table asks what each guessed card truly is.

import { failedWith } from "../../api/http.js";
import { recall, remember } from "../../player/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, iconButton, toast, toastFailure } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { setText } from "../../ui/parts.js";
import { cardWords } from "./card-words.js";
import { editTable } from "./edit-table.js";
import { Guesses } from "./guesses.js";
import { cardLabel, eraseKey, Keypad } from "./keypad.js";
import { fileLabels } from "./labels.js";

/**
 * @typedef {import("../../app/play/page.js").PlayPage} PlayPage
 * @typedef {import("./guesses.js").ShownGuess} ShownGuess
 */

/** @param {ShownGuess} guess */
function questionAbout({ dealt_to, column, move }) {
  if (dealt_to !== null && (column ?? dealt_to) === dealt_to) return cardWords.dealt(dealt_to);
  return column === null ? cardWords.cameUp(move) : cardWords.turned(column);
}

/** @param {PlayPage} page */
function followAlong(page) {
  const { game, table, tray, signal } = page;
  let isOn = recall("playsWithGuesses") !== game.id;
  /** The place of a card that was named, and is being changed. @type {number | null} */
  let mending = null;
  /** An input that waits for the server's word on the cards. @type {(() => void) | null} */
  let waiting = null;
  /** The columns whose last card has just come up, until the server says if it is a guess. @type {number[]} */
  let justShown = [];
  /** @type {ShownGuess | undefined} */
  let asked;

  const guesses = new Guesses(page, update, (error) =>
    failedWith(error, "does_not_fit") ? toast(cardWords.undoFirst) : toastFailure(error),
  );
  /** @param {boolean} on */
  function turn(on) {
    isOn = on;
    remember("playsWithGuesses", on ? null : game.id);
    guesses.refresh();
  }
  function mendPrevious() {
    const { shown } = guesses;
    const until = shown.findIndex(({ place }) => place === asked?.place);
    const previous = (until < 0 ? shown : shown.slice(0, until)).findLast((g) => guesses.nameOf(g));
    const edit = { label: fileLabels.editTable, run: () => editTable(page) };
    if (!previous) return void toast(cardWords.nothingSet, edit);
    mending = previous.place;
    return guesses.refresh();
  }
  /** @param {string} card */
  function answer(card) {
    mending = null;
    if (asked) guesses.name(asked, card);
  }

  const keypad = new Keypad(answer, eraseKey(cardWords.previous, mendPrevious), signal);
  const question = h("p", { role: "status" });
  const cross = iconButton(cardWords.stopAsking, ICONS.close, () =>
    mending === null ? turn(false) : ((mending = null), update()),
  );
  const panel = h(
    "section",
    { class: "panel which-card", "aria-label": cardWords.follow, hidden: true },
    question,
    cross,
    keypad.ranks,
    keypad.suits,
  );
  const plain = { class: "" };
  const chances = button(cardWords.chances, () => page.askIfWinnable?.(), plain);
  const mend = button(cardWords.mend, mendPrevious, plain);
  const resume = button(cardWords.resume, () => turn(true), plain);
  const edit = button(fileLabels.editTable, () => editTable(page), plain);
  const links = h("p", { class: "signpost follow-links" }, chances, mend, resume, edit);
  tray.after(links, panel);

  function markCards() {
    const { columns } = game.state;
    /** @param {ShownGuess} guess */
    const areaOf = ({ column, index }) =>
      column === null || index === null ? [] : { column, index: columns[column].down + index };
    /** @param {ShownGuess} guess */
    const isOnTop = ({ column, index }) =>
      column !== null && index === columns[column].up.length - 1;
    // A guess is covered, so that nobody takes it for the real card.
    const covered = guesses.isCurrent
      ? guesses.unconfirmed.filter(isOnTop).flatMap(areaOf)
      : [
          ...justShown.map((column) => ({ column })),
          ...guesses.unnamed.filter(isOnTop).flatMap(areaOf),
        ];
    table.board.mark("unknown", isOn && game.canAct ? covered : []);
    table.board.mark("asked", asked ? [asked].flatMap(areaOf) : []);
  }

  function update() {
    if (signal.aborted) return;
    const before = asked?.place;
    const mended = guesses.shown.find(({ place }) => place === mending);
    const now = (asked = isOn && game.canAct ? (mended ?? guesses.unnamed[0]) : undefined);
    if (!mended) mending = null;
    if (guesses.isCurrent) justShown = [];
    panel.hidden = !now;
    links.hidden = !!now || !game.canAct;
    chances.hidden = !page.askIfWinnable;
    mend.hidden = !isOn || !guesses.shown.some((guess) => guesses.nameOf(guess));
    resume.hidden = isOn;
    if (now) {
      const named = guesses.nameOf(now);
      setText(question, questionAbout(now) + (named ? ` (${cardLabel(named)})` : ""));
      cross.title = cross.ariaLabel = mended ? cardWords.leaveAsItIs : cardWords.stopAsking;
      const rank = now.place === before ? keypad.rank : undefined;
      keypad.show(game.state.suits, (card) => guesses.copiesFor(now, card), rank);
    }
    markCards();
    if (now || guesses.isSettled) {
      const input = waiting;
      waiting = null;
      if (!now) input?.();
    }
  }

  game.on("applied", ({ command, before }) => {
    const { columns } = game.confirmed;
    justShown = columns.flatMap(({ down }, column) =>
      command.type === "deal" || down < before.columns[column].down ? column : [],
    );
  });
  // A move or a hint that rested on a guess would not hold in the real game.
  table.mayPlay = (retry) => {
    if (!isOn || (!asked && guesses.isSettled)) return true;
    if (asked) toast(cardWords.nameItFirst);
    else if (game.connection === "offline") table.refuse("offline");
    else waiting = retry;
    return false;
  };
  game.on("connection", (connection) => connection === "gone" && update());
  // It would be played whenever the connection came back, long after it was meant.
  game.on("connection", (connection) => {
    if (connection !== "offline" || !waiting) return;
    waiting = null;
    table.refuse("offline");
  });
}

/** Says on the play page that the hidden cards were made up, and asks for the true ones. @param {PlayPage} page */
export function attach(page) {
  const tellMore = () => openDialog(cardWords.guess, [h("p", {}, cardWords.guessNote)]);
  page.banner.prepend(
    h(
      "p",
      { class: "signpost guess-label" },
      h("span", {}, cardWords.guess),
      button(cardWords.guessMore, tellMore, { class: "" }),
    ),
  );
  followAlong(page);
}
