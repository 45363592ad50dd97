// A game's guessed cards as the server last told of them, and the corrections on their way to it.

import { api, mayPass } from "../../api/http.js";

/**
 * @typedef {import("../../api/protocol.js").GameGuesses} GameGuesses
 * @typedef {GameGuesses["shown"][number]} ShownGuess
 */

const RETRY_MS = 1500;

export class Guesses {
  /** @type {GameGuesses | null} */
  #told = null;
  /** The last version that may have changed them. */
  #changedAt;
  /** They go one at a time, so that the player need not wait between cards. @type {{guess: ShownGuess, card: string}[]} */
  #unsent = [];
  #isBusy = false;
  #page;
  #onChange;
  #onRefused;

  /**
   * @param {import("../../app/play/page.js").PlayPage} page
   * @param {() => void} onChange
   * @param {(error: unknown) => void} onRefused
   */
  constructor(page, onChange, onRefused) {
    const { game } = page;
    this.#page = page;
    this.#onChange = onChange;
    this.#onRefused = onRefused;
    this.#changedAt = game.version;
    // A move changes them only if it turns a card, or may carry one that is still to be named.
    const progress = () => `${game.confirmed.turned} ${game.confirmed.deals_left}`;
    let [version, before] = [game.version, progress()];
    game.on("message", (message) => {
      const isPlainMove = message.type === "diff" && message.command && before === progress();
      if (version !== game.version && (!isPlainMove || this.unnamed.length))
        this.#changedAt = game.version;
      [version, before] = [game.version, progress()];
      this.#exchange();
    });
    this.#exchange();
  }

  /** Whether what is told here fits the table on show. */
  get isCurrent() {
    return !!this.#told && this.#told.version >= this.#changedAt;
  }

  /** Whether, besides, the table shows every card that was named. */
  get isSettled() {
    const isDrawn = (this.#told?.version ?? 0) <= this.#page.game.version;
    return this.isCurrent && isDrawn && !this.#unsent.length;
  }

  get shown() {
    return this.#told?.shown ?? [];
  }

  /** The guesses that have come up and are in doubt. The last unknown card can be only one thing. */
  get unconfirmed() {
    return new Set(this.#told?.left).size > 1 ? this.shown.filter((each) => !each.confirmed) : [];
  }

  /** Those of them that the player has yet to name. */
  get unnamed() {
    return this.unconfirmed.filter((guess) => !this.#unsentFor(guess));
  }

  /** What the player has said that it is, if anything. @param {ShownGuess} guess */
  nameOf(guess) {
    return this.#unsentFor(guess)?.card ?? (guess.confirmed ? guess.card : null);
  }

  /** How many copies of a card a guess could be. @param {ShownGuess} guess @param {string} card */
  copiesFor(guess, card) {
    const others = this.shown.filter(({ place }) => place !== guess.place);
    const pool = [...(this.#told?.left ?? []), ...this.shown.map((g) => g.confirmed && g.card)];
    const taken = others.filter((other) => this.nameOf(other) === card);
    return pool.filter((each) => each === card).length - taken.length;
  }

  /** @param {ShownGuess} guess @param {string} card */
  name(guess, card) {
    this.#unsent.push({ guess: { ...guess, confirmed: !!this.nameOf(guess) }, card });
    this.#exchange();
  }

  /** Asks the server again, since moves carry cards from column to column. */
  refresh() {
    this.#changedAt = this.#page.game.version;
    this.#exchange();
  }

  /** @param {ShownGuess} guess */
  #unsentFor({ place }) {
    return this.#unsent.findLast(({ guess }) => guess.place === place);
  }

  async #exchange() {
    const { game, signal } = this.#page;
    const path = { game_id: game.id };
    const [first] = this.#unsent;
    if (signal.aborted) return;
    // The constructor's caller must have its object before it is called back.
    queueMicrotask(this.#onChange);
    if (this.#isBusy || !game.canAct || (!first && this.isCurrent)) return;
    this.#isBusy = true;
    try {
      this.#told = await (first
        ? api.post("/games/{game_id}/guesses", {
            path,
            body: { place: first.guess.place, card: first.card, replace: first.guess.confirmed },
          })
        : api.get("/games/{game_id}/guesses", { path }));
      if (first) this.#unsent.shift();
    } catch (error) {
      if (mayPass(error)) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      else {
        // With no list to be had, the game goes on with its guesses.
        if (!first) this.#told = { version: game.version, shown: [], hidden: 0, left: [] };
        this.#unsent = [];
        this.#onRefused(error);
      }
    }
    this.#isBusy = false;
    this.#exchange();
  }
}
