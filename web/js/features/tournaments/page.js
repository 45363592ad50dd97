// The page of a tournament, `/t/{id}`: a player's table during their round, and else the hall.

import { noteHash } from "../../contests/proof.js";
import { showViews } from "../../contests/stage.js";
import { showHall } from "./hall.js";
import { LiveTournament } from "./live-tournament.js";
import { noteSeat } from "./signposts.js";
import { showTrack } from "./track.js";

/** @typedef {import("../../contests/stage.js").Stage<LiveTournament>} Stage */

const LEADERS = 10;

/** @param {HTMLElement} root @param {string[]} params @param {AbortSignal} signal */
export async function mount(root, [id], signal) {
  const live = await LiveTournament.open(id, LEADERS, signal);
  if (signal.aborted) return;
  live.follow((tournament) => (noteSeat(tournament), noteHash(live.sealedDeal)), signal);
  await showViews(
    root,
    live,
    ({ boardToPlay }) => [boardToPlay ? showTrack : showHall, boardToPlay],
    signal,
  );
}
