// A game's past as a row of steps, each of which can be shown in any order.

import { api } from "../api/http.js";
import { applyPatch, isCorrection } from "./transitions.js";

/**
 * @typedef {import("../api/protocol.js").State} State
 * @typedef {import("../api/protocol.js").Replay} Stretch
 * @typedef {object} Step
 * @property {Stretch} stretch
 * @property {number} applied how many of the stretch's diffs lead to it
 * @property {Stretch["diffs"][number]["command"]} [command]
 * @property {number} ordinal its number among all steps, the undone ones too
 */

/** A blind view names no command, but every command changes one of these. @param {Stretch["diffs"][number]} diff */
const isStep = ({ patch }) => patch.some(({ path }) => path === "/moves" || path === "/undos");

export class Reel {
  /** The game's version that has been loaded. */
  version = 0;
  /** @type {Step[]} */
  #steps = [];
  /** @type {Step[]} */
  #undone = [];
  #commands = 0;
  /** A game may have 100,000 steps, so only one stretch's states are kept. @type {{of: Stretch | null, states: State[]}} */
  #unrolled = { of: null, states: [] };
  #gameId;
  #skipsUndone;

  /** @param {string} gameId @param {boolean} skipsUndone then step n is the game's move n */
  constructor(gameId, skipsUndone) {
    this.#gameId = gameId;
    this.#skipsUndone = skipsUndone;
  }

  /** The number of the last step. Step 0 is the table as dealt. */
  get last() {
    return this.#steps.length - 1;
  }

  /**
   * Adds the next page of the game's history.
   * @param {number} until the last version to take
   * @returns {Promise<boolean>} whether there is more
   */
  async loadMore(until = Infinity) {
    const stretch = await api.get("/games/{game_id}/replay", {
      path: { game_id: this.#gameId },
      query: { cursor: this.version ? `${this.version}` : undefined },
    });
    if (!this.#steps.length) this.#steps.push({ stretch, applied: 0, ordinal: 0 });
    for (const [index, diff] of stretch.diffs.slice(0, until - stretch.version).entries()) {
      this.version = diff.version;
      const place = { stretch, applied: index + 1 };
      // A step shows the true card that it turned, and not the guess that lay there for a moment.
      if (!isStep(diff) && isCorrection(diff)) Object.assign(this.#steps[this.last], place);
      if (!isStep(diff)) continue;
      const step = { ...place, command: diff.command, ordinal: ++this.#commands };
      const kind = this.#skipsUndone && diff.command?.type;
      if (kind === "undo") this.#undone.push(...this.#steps.splice(-1));
      else this.#steps.push((kind === "redo" && this.#undone.pop()) || step);
    }
    return stretch.next_cursor !== null && this.version < until;
  }

  /** @param {number} step */
  at(step) {
    const { stretch, applied, command, ordinal } = this.#steps[step];
    if (this.#unrolled.of !== stretch) this.#unrolled = { of: stretch, states: [stretch.state] };
    const { states } = this.#unrolled;
    while (states.length <= applied)
      states.push(applyPatch(states[states.length - 1], stretch.diffs[states.length - 1].patch));
    return { state: states[applied], version: stretch.version + applied, command, ordinal };
  }
}
