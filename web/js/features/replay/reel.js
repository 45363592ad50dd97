// A game's past as a row of steps, each of which can be shown in any order.

import { applyPatch } from "../../game/transitions.js";

/**
 * @typedef {import("../../api/protocol.js").State} State
 * @typedef {import("../../api/protocol.js").Replay} Stretch
 */

/** A blind view names no command, but every command changes one of these. @param {Stretch["diffs"][number]} diff */
const isStep = ({ patch }) => patch.some(({ path }) => path === "/moves" || path === "/undos");

export class Reel {
  /** Where each step is: its stretch, and how many of that stretch's diffs lead to it. @type {[Stretch, number][]} */
  #steps = [];
  /** A game may have 100,000 steps, so only one stretch's states are kept. @type {{of: Stretch | null, states: State[]}} */
  #unrolled = { of: null, states: [] };

  /** The number of the last step. Step 0 is the table as dealt. */
  get last() {
    return this.#steps.length - 1;
  }

  /** @param {Stretch} stretch the next page of the game's history */
  add(stretch) {
    if (!this.#steps.length) this.#steps.push([stretch, 0]);
    stretch.diffs.forEach((diff, index) => isStep(diff) && this.#steps.push([stretch, index + 1]));
  }

  /** @param {number} step */
  at(step) {
    const [stretch, applied] = this.#steps[step];
    if (this.#unrolled.of !== stretch) this.#unrolled = { of: stretch, states: [stretch.state] };
    const { states } = this.#unrolled;
    while (states.length <= applied)
      states.push(applyPatch(states[states.length - 1], stretch.diffs[states.length - 1].patch));
    return {
      state: states[applied],
      version: stretch.version + applied,
      command: stretch.diffs[applied - 1]?.command,
    };
  }
}
