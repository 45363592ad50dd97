// A tournament as it happens: its leaders, and the viewer's own row.

import { api } from "../../api/http.js";
import { LiveContest } from "../../contests/live.js";
import { isRestricted, whoAmI } from "../../player/session.js";

/**
 * @typedef {import("../../api/protocol.js").Tournament} Tournament
 * @typedef {import("../../api/protocol.js").Standing} Standing
 */

/** @param {Standing["board"] | undefined} board */
export const isUnfinished = (board) => board?.status === "waiting" || board?.status === "playing";

/** @extends {LiveContest<Tournament>} */
export class LiveTournament extends LiveContest {
  isBanned = false;

  /** @param {string} id @param {number} top how many leaders to follow @param {AbortSignal} signal */
  static async open(id, top, signal) {
    const route = { path: { tournament_id: id }, query: { top } };
    const [first, me] = await Promise.all([
      api.get("/tournaments/{tournament_id}", route),
      whoAmI(),
    ]);
    const isBanned = isRestricted() && (await api.get("/me/restrictions", { unheld: true })).banned;
    return Object.assign(new LiveTournament(first, me, route, signal), { isBanned });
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
    /** @param {Event} event */
    const hearModerator = (event) => {
      const { action } = /** @type {CustomEvent} */ (event).detail;
      if (action !== "ban" && action !== "unban") return;
      this.isBanned = action === "ban";
      this.emit("change", this.contest);
    };
    addEventListener("moderated", hearModerator, { signal });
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

  /**
   * Tells when a list that was fetched may hold a player or a name that is no longer to be shown.
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  onPeopleChanged(listener, signal) {
    /** @param {Tournament} before */
    const review = (before) => {
      const { players, standings } = this.contest;
      const names = new Map(before.standings.map(({ player }) => [player.id, player.name]));
      const isRenamed = standings.some(
        ({ player: { id, name } }) => (names.get(id) ?? name) !== name,
      );
      if (isRenamed || players < before.players) listener();
    };
    this.on("change", review, signal);
  }
}
