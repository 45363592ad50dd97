// A tournament as it happens: its leaders, and the viewer's own row.

import { api } from "../../api/http.js";
import { LiveContest } from "../../contests/live.js";
import { whoAmI } from "../../player/session.js";

/**
 * @typedef {import("../../api/protocol.js").Tournament} Tournament
 * @typedef {import("../../api/protocol.js").Standing} Standing
 */

/** @param {Standing["board"] | undefined} board */
export const isUnfinished = (board) => board?.status === "waiting" || board?.status === "playing";

/** @extends {LiveContest<Tournament>} */
export class LiveTournament extends LiveContest {
  /** @param {string} id @param {number} top how many leaders to follow @param {AbortSignal} signal */
  static async open(id, top, signal) {
    const route = { path: { tournament_id: id }, query: { top } };
    const [first, me] = await Promise.all([
      api.get("/tournaments/{tournament_id}", route),
      whoAmI(),
    ]);
    return new LiveTournament(first, me, route, signal);
  }

  /**
   * @param {Tournament} first
   * @param {import("../../api/protocol.js").Player | null} me
   * @param {{path: {tournament_id: string}, query: {top: number}}} route
   * @param {AbortSignal} signal disconnects
   */
  constructor(first, me, route, signal) {
    const path = `/tournaments/${first.id}/ws?top=${route.query.top}`;
    super(first, me, { path, stageOf: ({ revision }) => revision }, signal);
    /** For a call about this tournament, whose answer can then go to `adopt`. */
    this.route = route;
  }

  get inRound() {
    return this.contest.status === "countdown" || this.contest.status === "running";
  }

  get closedRounds() {
    return this.contest.round - Number(this.inRound);
  }

  /** The id of the board that the viewer has yet to finish. */
  get boardToPlay() {
    const { you } = this.contest;
    return this.inRound && you && isUnfinished(you.standing.board) ? you.game_id : null;
  }

  /** The latest round's deal, for `noteHash` and `proofOf`. */
  get sealedDeal() {
    const { id, round, deal_hash } = this.contest;
    return { id: `${id}.${round}`, deal_hash, deal: null };
  }

  /** @param {"join" | "leave" | "start" | "finish"} action */
  async post(action) {
    this.adopt(await api.post(`/tournaments/{tournament_id}/${action}`, this.route));
  }

  /** @param {(tournament: Tournament) => void} draw now, and at each change @param {AbortSignal} signal */
  follow(draw, signal) {
    this.on("change", () => draw(this.contest), signal);
    draw(this.contest);
  }
}
