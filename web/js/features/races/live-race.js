// A race as it happens.

import { LiveContest } from "../../contests/live.js";

/** @typedef {import("../../api/protocol.js").Race} Race */

const PHASES = ["lobby", "countdown", "running", "finished"];

/** @extends {LiveContest<Race>} */
export class LiveRace extends LiveContest {
  /**
   * @param {Race} race
   * @param {import("../../api/protocol.js").Player | null} me
   * @param {AbortSignal} signal disconnects
   */
  constructor(race, me, signal) {
    const path = `/races/${race.id}/ws`;
    super(race, me, { path, stageOf: ({ status }) => PHASES.indexOf(status) }, signal);
  }

  get race() {
    return this.contest;
  }

  /** This player's seat, if they have one. */
  get seat() {
    return this.race.racers.find(({ player }) => player.id === this.me?.id);
  }
}
