// The editor's two sets of keys: one for the game as a whole, and one for a column.

import { drawSuit } from "../../board/art.js";
import { cardName } from "../../i18n/table.js";
import { rankOf, RANKS } from "../../rules/cards.js";
import { announce, button, h, icon, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { cardWords } from "./card-words.js";
import {
  canGoHome,
  COLUMNS,
  copiesLeft,
  holdsSet,
  MOST_DEALS,
  suitsInPlay,
  withCard,
  withDeals,
  withFaceDown,
  withoutCard,
} from "./draft.js";
import { editorWords } from "./editor-words.js";
import { eraseKey, key, Keypad } from "./keypad.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./editor-table.js").Cursor} Cursor
 *
 * @typedef {object} Editor
 * @property {Draft} draft
 * @property {Cursor | null} cursor null while the game as a whole is set
 * @property {(draft: Draft, cursor?: Cursor | null) => void} change
 * @property {() => unknown} next goes to the next column, or from the last to the game
 */

const MOST_FACE_DOWN = 5;

/** @param {number} last */
const upTo = (last) => [...Array(last + 1).keys()];

/** @param {string} label @param {HTMLElement[]} keys */
const keyRow = (label, ...keys) =>
  h("div", { class: "key-row", role: "group", "aria-label": label }, h("span", {}, label), ...keys);

/** @template {number} N @param {string} label @param {N[]} numbers @param {(n: N) => void} onPick */
function numberRow(label, numbers, onPick) {
  const keys = numbers.map((n) => key({}, () => onPick(n), `${n}`));
  /** @param {number} chosen */
  const show = (chosen) => keys.forEach((k, i) => (k.ariaPressed = `${numbers[i] === chosen}`));
  return { element: keyRow(label, ...keys), show };
}

/** @param {Editor} editor @param {() => void} clear @param {() => void} showText */
export function setupPanel(editor, clear, showText) {
  const suits = numberRow(editorWords.suits, /** @type {Draft["suits"][]} */ ([1, 2, 4]), (n) =>
    editor.change({ ...editor.draft, suits: n }),
  );
  const deals = numberRow(editorWords.deals, upTo(MOST_DEALS), (n) =>
    editor.change(withDeals(editor.draft, n)),
  );
  /** @param {string} suit */
  function addSet(suit) {
    const { draft } = editor;
    if (canGoHome(draft, suit)) editor.change({ ...draft, home: [...draft.home, suit] });
    else toast(editorWords.noSetLeft);
  }
  const homeKeys = suitsInPlay(4).map((suit) =>
    key({ "data-suit": suit }, () => addSet(suit), h("span"), drawSuit(suit)),
  );
  const removeSet = eraseKey(editorWords.removeSet, () =>
    editor.change({ ...editor.draft, home: editor.draft.home.slice(0, -1) }),
  );
  const element = h(
    "div",
    { class: "keys" },
    suits.element,
    deals.element,
    keyRow(editorWords.home, ...homeKeys, removeSet),
    h(
      "div",
      { class: "last-row" },
      button(editorWords.clear, clear),
      button(editorWords.asText, showText),
      button(editorWords.toColumns, editor.next, { class: "button primary" }),
    ),
  );
  function show() {
    const { draft, cursor } = editor;
    element.hidden = !!cursor;
    suits.show(draft.suits);
    deals.show(draft.stock.length);
    suitsInPlay(4).forEach((suit, i) => {
      const sets = draft.home.filter((each) => each === suit).length;
      homeKeys[i].hidden = i >= draft.suits;
      homeKeys[i].children[0].textContent = `${sets}`;
      homeKeys[i].ariaLabel = editorWords.addSet(cardWords.suits[i], sets);
    });
  }
  return { element, show };
}

/** @param {Editor} editor @param {AbortSignal} signal */
export function columnPanel(editor, signal) {
  const at = () => /** @type {Cursor} */ (editor.cursor);
  /** @param {string} card */
  function lay(card) {
    const { column, index } = at();
    const draft = withCard(editor.draft, column, index, card);
    if (holdsSet(draft.columns[column].up)) return void toast(editorWords.setGoesHome);
    editor.change(draft, { column, index: index + 1 });
    return announce(cardName(card));
  }
  function erase() {
    const { column, index } = at();
    if (index)
      editor.change(withoutCard(editor.draft, column, index - 1), { column, index: index - 1 });
  }
  const faceDown = numberRow(editorWords.faceDown, upTo(MOST_FACE_DOWN), (n) =>
    editor.change(withFaceDown(editor.draft, at().column, n)),
  );
  const keypad = new Keypad(lay, eraseKey(editorWords.erase, erase), signal);
  const nextLabel = h("span", {}, editorWords.next);
  const next = key({ class: "button primary next" }, editor.next, nextLabel, icon(ICONS.next));
  const element = h(
    "div",
    { class: "keys" },
    faceDown.element,
    keypad.ranks,
    h("div", { class: "last-row" }, keypad.suits, next),
  );
  function show() {
    const { draft, cursor } = editor;
    element.hidden = !cursor;
    if (!cursor) return;
    const { down, up } = draft.columns[cursor.column];
    faceDown.show(down.length);
    // Most cards lie on the next rank up, so that one needs only its suit.
    const parent = up[cursor.index - 1];
    keypad.show(draft.suits, copiesLeft(draft), parent && RANKS[rankOf(parent) - 1]);
    nextLabel.textContent = cursor.column < COLUMNS - 1 ? editorWords.next : editorWords.start;
  }
  return { element, show };
}
