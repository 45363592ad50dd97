// A live game on a board, played by finger, mouse or keyboard if it is yours and watched if not.

import { Board } from "../board/board.js";
import { errorText } from "../i18n/errors.js";
import { tableWords } from "../i18n/table.js";
import { onSettings, settings } from "../player/settings.js";
import { isEmpty } from "../rules/table.js";
import { announce, toast, toastFailure } from "../ui/dom.js";
import { keepLoading, lazy } from "../ui/loading.js";
import { bindKeyboard } from "./keyboard.js";
import { bindPointer } from "./pointer.js";
import { Selection } from "./selection.js";
import { narrate, Spots } from "./spots.js";

/**
 * @typedef {import("../board/board.js").Place} Place
 * @typedef {import("../game/source.js").GameSource} GameSource
 */

const BLOCKED_MARK_MS = 2200;

export class Table {
  /** Where repeated taps take the run that was tapped last. @type {{place: Place, rest: number[]} | null} */
  #cycle = null;
  /** @type {Promise<import("./hints.js").Hints> | null} */
  #hints = null;
  #unmark = 0;
  /**
   * Is asked before the first hint in a contest. The page may put a warning in its place.
   * @type {(proceed: () => void) => unknown}
   */
  confirmHint = (proceed) => proceed();
  /**
   * Is asked before any input but an undo. If it says no, it may call `retry` later.
   * @type {(retry: () => void) => boolean}
   */
  mayPlay = () => true;
  /**
   * Is told of a tap on a card that cannot move, so that a beginner can be told why.
   * @type {(place: Place) => void}
   */
  onBlocked = () => {};
  /** Is told when a hint finds nothing. The page may offer ways on in its place. @type {() => unknown} */
  onNoHint = () => toast(tableWords.noHint);
  /** Comes with a whole screen, once the table is up. @type {import("./long-moves.js").LongMoves | null} */
  longMoves = null;

  /**
   * @param {HTMLElement} host is filled by the table, so it must be in the page and have a size
   * @param {GameSource} game
   * @param {AbortSignal} signal takes the table away
   */
  constructor(host, game, signal) {
    this.game = game;
    this.signal = signal;
    this.board = new Board(host);
    this.spots = new Spots(this.board, signal);
    signal.addEventListener("abort", () => this.board.destroy());

    const untouched = !game.state.moves && !game.state.undos;
    this.#draw(untouched ? "deal" : "none");
    game.on("change", () => this.#draw("glide"), signal);
    game.on("sent", () => this.board.mark("blocked", []), signal);
    game.on("refused", ({ code }) => this.refuse(code), signal);
    game.on(
      "applied",
      ({ command, own, before }) => {
        if (!own) this.#cycle = null;
        announce(narrate(command, before, game.confirmed));
      },
      signal,
    );
    this.selection = new Selection(this);
    bindPointer(this);
    bindKeyboard(this);
    this.#onceWanted("sound", async () =>
      (await lazy(() => import("./sound.js"))).playSounds(game, signal),
    );
    this.#onceWanted("haptics", async () =>
      (await lazy(() => import("./haptics.js"))).playHaptics(game, signal),
    );
  }

  /**
   * The run that starts at a card, with the columns that would take it, best first.
   * @param {Place} place
   */
  runAt({ column, index }) {
    const { columns, targets } = this.game.state;
    const { down, up } = columns[column];
    const count = down + up.length - index;
    const legal = targets?.[column][count - 1];
    return legal && up[index - down] ? { count, legal } : null;
  }

  /** As `runAt`, but also a mixed sequence that a long move can take somewhere. @param {Place} place */
  liftableAt(place) {
    return this.runAt(place) ?? this.longMoves?.sequenceAt(place) ?? null;
  }

  /**
   * The card that a press below a column means: the one that is pointed at, else the one being tried
   * in place after place, else the head of the longest run that has somewhere to go, else the last.
   * @param {number} column
   * @returns {Place}
   */
  reach(column) {
    const { advised, piles } = this.board;
    if (advised?.from === column) return { column, index: piles[column].length - advised.count };
    if (this.#cycle?.place.column === column) return this.#cycle.place;
    const longest = this.game.state.targets?.[column].findLastIndex((legal) => legal.length) ?? 0;
    const last = piles[column].length - 1;
    return { column, index: Math.max(0, last - Math.max(0, longest)) };
  }

  /**
   * A tap or Enter on a card or an empty column, which does what the settings say.
   * @param {Place} place
   * @param {(place: Place) => void} [onMoved] is told where a run went
   */
  press(place, onMoved) {
    const { selection, board } = this;
    const { place: chosen, legal } = selection;
    selection.clear();
    if (settings.tap === "best") return this.tap(place, onMoved);
    if (chosen && legal.includes(place.column)) return this.moveTo(chosen, place.column, onMoved);
    if (chosen?.column === place.column && chosen.index === place.index) return undefined;
    if (this.longMoves?.sequenceAt(place)) return (board.fan(null), selection.set(place));
    return this.#withRun(
      place,
      (columns) => columns.length > 0,
      (run) => {
        if (!run.legal.length) return chosen ? this.refuse("does_not_fit") : this.#nowhere(place);
        board.fan(null);
        return selection.set(place);
      },
    );
  }

  /**
   * Moves a run to the best place, or to the one that is pointed at. Tapped again, it goes on.
   * @param {Place} place
   * @param {(place: Place) => void} [onMoved] is told where it went
   */
  tap(place, onMoved) {
    this.#withRun(
      place,
      (legal) => legal.length > 0,
      ({ legal, count }) => {
        const cycle = this.#cycle;
        const again = cycle?.place.column === place.column && cycle.place.index === place.index;
        const onward = again ? cycle.rest.filter((column) => legal.includes(column)) : [];
        const { advised } = this.board;
        const isAdvised = advised?.from === place.column && advised.count === count;
        const ranked = onward.length ? onward : legal;
        const to = isAdvised && legal.includes(advised.to) ? advised.to : ranked[0];
        const rest = ranked.filter((column) => column !== to);
        if (to === undefined) {
          this.#nowhere(place);
          return;
        }
        const landed = this.#move(place, to);
        this.#cycle = { place: landed, rest: [...rest, to] };
        onMoved?.(landed);
      },
      () => this.longMoves?.offer(place, undefined, onMoved),
    );
  }

  /**
   * Moves a run to one column.
   * @param {Place} place
   * @param {number} to
   * @param {(place: Place) => void} [onMoved]
   */
  moveTo(place, to, onMoved) {
    this.#withRun(
      place,
      (legal) => legal.includes(to),
      ({ legal }) => {
        if (!legal.includes(to)) return this.refuse("does_not_fit");
        const landed = this.#move(place, to);
        return onMoved?.(landed);
      },
      () => this.longMoves?.offer(place, to, onMoved),
    );
  }

  deal() {
    const { columns, deals_left } = this.game.state;
    const doubtful = !deals_left || columns.some(isEmpty);
    this.act(() => {
      const { state, backlog } = this.game;
      if (!backlog && !state.can_deal)
        this.refuse(state.deals_left ? "empty_column" : "stock_empty");
      else this.#play({ type: "deal" });
    }, doubtful);
  }

  undo() {
    if (this.game.info.undo === false) return void toast(tableWords.undoOff);
    this.#whenReady(() =>
      this.game.state.can_undo
        ? this.#step(-(this.longMoves?.stepsBack() ?? 1))
        : announce(errorText("nothing_to_undo")),
    );
  }

  redo() {
    this.act(() =>
      this.game.state.can_redo
        ? this.#step(this.longMoves?.stepsOn() ?? 1)
        : announce(errorText("nothing_to_redo")),
    );
  }

  /** Undoes or redoes as far as a number of moves. @param {number} moves */
  travel(moves) {
    this.longMoves?.finish();
    this.#whenReady(() => this.#step(moves - this.game.state.moves));
  }

  /** Shows a good move; asked again, the next one. */
  hint() {
    if (!this.game.you.can_hint) return;
    this.#hints ??= lazy(() => import("./hints.js")).then(({ Hints }) => new Hints(this));
    this.act(
      () =>
        this.#hints?.then(
          (hints) => hints.next(),
          (error) => ((this.#hints = null), toastFailure(error, () => this.hint())),
        ),
      true,
    );
  }

  /**
   * Runs an input in its turn, if the game takes one now.
   * @param {() => unknown} action
   * @param {boolean} [settled] see GameSource.whenReady
   */
  act(action, settled) {
    this.longMoves?.finish();
    this.#whenReady(() => this.mayPlay(() => this.act(action, settled)) && action(), settled);
  }

  /**
   * Tells the player why something did not happen.
   * @param {import("../api/http.js").ApiError["code"]} code
   */
  refuse(code) {
    this.#cycle = null;
    toast(errorText(code));
    if (code !== "empty_column") return;
    this.board.mark(
      "blocked",
      this.game.state.columns.flatMap((pile, column) => (isEmpty(pile) ? { column } : [])),
    );
    clearTimeout(this.#unmark);
    this.#unmark = setTimeout(() => this.board.mark("blocked", []), BLOCKED_MARK_MS);
  }

  /** @param {Place} place */
  #nowhere(place) {
    this.board.shake(place);
    announce(tableWords.nowhere);
    this.onBlocked(place);
  }

  /** @param {import("../board/board.js").Motion} motion */
  #draw(motion) {
    this.board.element.classList.toggle("playable", this.game.canAct);
    this.board.show(this.game.state, motion);
  }

  /** @param {() => unknown} action @param {boolean} [settled] */
  #whenReady(action, settled) {
    if (!this.game.canAct) return;
    if (!this.game.whenReady(() => this.game.canAct && action(), settled)) this.refuse("offline");
  }

  /**
   * Acts on the run that the player pointed at. If that looks impossible, a card that is about to
   * turn over may yet allow it, so the verdict waits for the server.
   * @param {Place} place
   * @param {(legal: number[]) => boolean} possible
   * @param {(run: {count: number, legal: number[]}) => void} action
   * @param {() => unknown} [ifMixed] says whether it has found a way for cards that are no run
   */
  #withRun(place, possible, action, ifMixed) {
    const faceAt = () => this.board.piles[place.column][place.index]?.face;
    const face = faceAt();
    this.act(
      () => {
        if (faceAt() === undefined || (face && face !== faceAt())) return;
        const run = this.runAt(place);
        if (run) return action(run);
        if (ifMixed?.()) return;
        this.board.shake(place);
        if (faceAt()) this.refuse("not_a_run");
        else announce(errorText("not_enough_cards"));
        return this.onBlocked(place);
      },
      !possible(this.runAt(place)?.legal ?? []),
    );
  }

  /** @param {Place} place @param {number} to @returns {Place} where the run starts afterwards */
  #move({ column, index }, to) {
    const landed = { column: to, index: this.board.piles[to].length };
    this.#play({ type: "move", from: column, to, count: this.board.piles[column].length - index });
    return landed;
  }

  /** @param {number} moves to redo or, below zero, to undo */
  #step(moves) {
    if (moves) this.#play({ type: moves < 0 ? "undo" : "redo" }, Math.abs(moves));
  }

  /** @param {import("../api/protocol.js").Command} command */
  #play(command, times = 1) {
    this.#cycle = null;
    this.board.hurry();
    this.game.playAll(Array(times).fill(command));
  }

  /** @param {"sound" | "haptics"} setting @param {() => Promise<void>} load */
  #onceWanted(setting, load) {
    const start = () => {
      if (!settings[setting]) return;
      stop();
      keepLoading(load, this.signal);
    };
    const stop = onSettings(start);
    this.signal.addEventListener("abort", stop);
    start();
  }
}
