// Offers to take a sequence of mixed suits somewhere by ordinary moves, and plays them one by one.

import { paced } from "../board/card.js";
import { errorText } from "../i18n/errors.js";
import { backWords } from "../i18n/going-back.js";
import { recall, remember, settings } from "../player/settings.js";
import { joins, runLength } from "../rules/cards.js";
import { searchForLongMove } from "../rules/long-move.js";
import { isEmpty } from "../rules/table.js";
import { toast } from "../ui/dom.js";
import { keepClearOf } from "./marks.js";

/**
 * @typedef {import("../board/board.js").Place} Place
 * @typedef {import("../rules/table.js").Move} Move
 * @typedef {import("../api/protocol.js").State} State
 * @typedef {{first: number, last: number, before: string, after: string}} Made a long move's span
 *   in the game's moves, and the shapes of the table at its two ends
 */

/** The time between moves. A long series goes faster, so that it takes about three seconds. */
const STEP_MS = { slowest: 330, fastest: 150, whole: 3000 };
const MOST_REMEMBERED = 50;
/** How long a search may keep the page: while cards are being moved, and while an offer waits. */
const SEARCH_MS = { glance: 1, waiting: 8 };

/**
 * The columns' lengths, which a card that turns does not change.
 * @param {State["columns"]} columns
 * @param {Omit<Move, "type">} [move] is made first
 */
const shapeOf = (columns, { from, to, count } = { from: 0, to: 0, count: 0 }) =>
  columns
    .map(
      ({ down, up }, at) => down + up.length + (at === to ? count : 0) - (at === from ? count : 0),
    )
    .join();

/** They outlive a reload, so that Undo still takes each back whole. @returns {Made[]} */
function madeSoFar() {
  const made = recall("longMoves", "sessionStorage");
  return Array.isArray(made) ? made : [];
}

export class LongMoves {
  /**
   * The searches on the table that `#searchedOn` spells. One that has ended has its `moves`.
   * @type {Map<string, {steps: ReturnType<typeof searchForLongMove>, moves?: Move[] | null}>}
   */
  #searches = new Map();
  #searchedOn = "";
  #offer = new AbortController();
  /** @type {{made: Made, rest: Move[], timer: number, onDone: () => void} | null} */
  #playing = null;
  #isSending = false;
  #table;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    const { game, board, signal } = table;
    game.on("sent", (command) => this.#isSending || this.#hearOther(command), signal);
    game.on("applied", ({ command, own }) => own || this.#hearOther(command), signal);
    game.on("refused", () => this.#stop(), signal);
    signal.addEventListener("abort", () => this.#stop());
    board.element.addEventListener(
      "pointerdown",
      (event) => {
        this.#offer.abort();
        // This press was aimed at cards that are only passing through.
        if (this.#playing) event.stopImmediatePropagation();
        this.finish();
      },
      { capture: true, signal },
    );
  }

  /**
   * Whether the mixed sequence at a place may get to a column. A few searches are too long to wait
   * for, and those count as a yes until the player asks for the move.
   * @param {Place} place
   * @param {number} to
   */
  mayReach(place, to) {
    return this.#search(place, to, SEARCH_MS.glance) !== null;
  }

  /**
   * Searches on for a while.
   * @param {Place} place
   * @param {number} to
   * @param {number} ms
   * @returns {Move[] | null | undefined} null if there is no way, and undefined if that is not known yet
   */
  #search({ column: from, index }, to, ms) {
    const { columns } = this.#table.game.state;
    const { down, up } = columns[from];
    const count = down + up.length - index;
    if (count <= runLength(up)) return null;
    const cards = JSON.stringify(columns);
    if (cards !== this.#searchedOn) this.#searches.clear();
    this.#searchedOn = cards;
    const key = `${[from, to, count]}`;
    const search = this.#searches.get(key) ?? {
      steps: searchForLongMove(columns, { from, to, count }),
    };
    this.#searches.set(key, search);
    const until = performance.now() + ms;
    while (search.moves === undefined) {
      search.moves = search.steps.next().value;
      if (performance.now() > until) break;
    }
    return search.moves;
  }

  /** As `Table.runAt`, for a mixed sequence that has somewhere to go. @param {Place} place */
  sequenceAt(place) {
    const { columns } = this.#table.game.state;
    const { down, up } = columns[place.column];
    const head = up[place.index - down];
    const others = Array.from({ length: 9 }, (_, step) => (place.column + 1 + step) % 10);
    const empty = others.filter((to) => isEmpty(columns[to]));
    const parents = others.filter((to) => !empty.includes(to) && this.mayReach(place, to));
    /** @param {number} to */
    const isSameSuit = (to) => Number(joins(head, columns[to].up.at(-1)));
    parents.sort((a, b) => isSameSuit(b) - isSameSuit(a));
    const legal = empty.length && this.mayReach(place, empty[0]) ? [...parents, ...empty] : parents;
    return legal.length ? { count: down + up.length - place.index, legal } : null;
  }

  /**
   * Gives the rule and offers the long move, or makes it at once if the settings say so.
   * @param {Place} place
   * @param {number | undefined} wanted by default, the best place
   * @param {(place: Place) => void} [onMoved] the keyboard gives it, to follow the cards
   * @returns {boolean} false if there is no way
   */
  offer(place, wanted, onMoved) {
    const { game, board } = this.#table;
    // A whole column gains nothing by going to an empty one, so a tap never means that.
    /** @param {number} to */
    const gains = (to) => place.index > 0 || !isEmpty(game.state.columns[to]);
    const to = wanted ?? this.sequenceAt(place)?.legal.find(gains);
    if (to === undefined) return false;
    const moves = this.#search(place, to, SEARCH_MS.waiting);
    const again = () => this.offer(place, wanted, onMoved);
    if (moves === undefined) return (this.#putOff(again), true);
    // If the best place has turned out to be out of reach, the next best may not be.
    if (!moves) return wanted === undefined && again();
    const count = board.piles[place.column].length - place.index;
    const landing = { column: to, index: board.piles[to].length };
    const cards = this.#searchedOn;
    const start = () =>
      JSON.stringify(game.state.columns) === cards
        ? this.#start({ from: place.column, to, count }, moves, () => onMoved?.(landing))
        : this.#table.refuse("stale_version");
    this.#offer.abort();
    if (settings.longMoves) {
      start();
      return true;
    }

    const { signal } = (this.#offer = new AbortController());
    const run = () => (onMoved?.(place), this.#table.act(start));
    const message = toast(errorText("not_a_run"), { label: backWords.doIt(moves.length), run });
    message.classList.add("long-move");
    keepClearOf(message, board, [{ type: "move", from: place.column, to, count }]);
    board.mark("long", [place]);
    board.mark("long-to", [{ column: to }]);
    if (onMoved) message.querySelector("button")?.focus();
    message.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.#offer.abort();
      onMoved?.(place);
    });
    signal.addEventListener("abort", () => {
      message.remove();
      board.mark("long", []);
      board.mark("long-to", []);
    });
    return true;
  }

  /** Makes the rest of the moves at once, so that another input need not wait for them. */
  finish() {
    if (this.#playing) this.#send(this.#playing.rest.length);
  }

  /** How many moves one press of Undo takes back. It also stops a long move that is under way. */
  stepsBack() {
    const { moves, columns } = this.#table.game.state;
    const made =
      this.#playing?.made ??
      madeSoFar().findLast(({ last, after }) => last === moves && after === shapeOf(columns));
    this.#stop();
    return made ? moves - made.first : 1;
  }

  /** How many moves one press of Redo makes again. */
  stepsOn() {
    const { moves, columns } = this.#table.game.state;
    const made = madeSoFar().findLast(
      ({ first, before }) => first === moves && before === shapeOf(columns),
    );
    return made ? made.last - moves : 1;
  }

  /**
   * Lets the page draw and take input before a long search goes on. A press or a move ends it.
   * @param {() => boolean} offer
   */
  #putOff(offer) {
    const { game } = this.#table;
    const cards = this.#searchedOn;
    this.#offer.abort();
    const { signal } = (this.#offer = new AbortController());
    const timer = setTimeout(() => {
      const isWanted = game.canAct && JSON.stringify(game.state.columns) === cards;
      if (isWanted && !offer()) this.#table.refuse("not_a_run");
    });
    signal.addEventListener("abort", () => clearTimeout(timer));
  }

  /** @param {Omit<Move, "type">} whole @param {Move[]} moves @param {() => void} onDone */
  #start(whole, moves, onDone) {
    const { moves: first, columns } = this.#table.game.state;
    const last = first + moves.length;
    const made = { first, last, before: shapeOf(columns), after: shapeOf(columns, whole) };
    const { slowest, fastest } = STEP_MS;
    const step = Math.min(slowest, Math.max(fastest, STEP_MS.whole / moves.length));
    // Without animation the cards jump, and each jump must still be seen.
    const timer = setInterval(() => this.#send(1), paced(step) || step);
    this.#offer.abort();
    this.#forgetAfter(first);
    this.#playing = { made, rest: [...moves], timer, onDone };
    this.#send(1);
  }

  /** @param {number} count */
  #send(count) {
    const { game } = this.#table;
    const playing = this.#playing;
    game.whenReady(() => {
      if (!playing || playing !== this.#playing) return;
      if (!game.canAct) return this.#stop();
      const moves = playing.rest.splice(0, count);
      this.#isSending = true;
      game.playAll(moves);
      this.#isSending = false;
      if (playing !== this.#playing || playing.rest.length) return;
      this.#stop();
      const made = [...madeSoFar(), playing.made].slice(-MOST_REMEMBERED);
      remember("longMoves", made, "sessionStorage");
      playing.onDone();
    });
  }

  /** A command that is no part of a long move. @param {import("../api/protocol.js").Command} command */
  #hearOther({ type }) {
    this.#stop();
    if (type === "move" || type === "deal") this.#forgetAfter(this.#table.game.state.moves);
  }

  /** A new move ends what could be redone. @param {number} moves */
  #forgetAfter(moves) {
    const made = madeSoFar();
    const kept = made.filter(({ last }) => last <= moves);
    if (kept.length < made.length) remember("longMoves", kept, "sessionStorage");
  }

  #stop() {
    clearInterval(this.#playing?.timer);
    this.#playing = null;
    this.#offer.abort();
  }
}
