// The way to a tournament from other pages, so that nobody misses a round while they wait for it.

import { failedWith } from "../../api/http.js";
import { currentPath } from "../../api/site.js";
import { pointToContest, reminderOn } from "../../contests/signpost.js";
import { recall, remember } from "../../player/settings.js";
import { LiveTournament } from "./live-tournament.js";
import { tournamentWords } from "./words.js";

/** A host may never come back, so a browser stops listening after this long with no round due. */
const PATIENCE_MS = 24 * 60 * 60_000;
const RETRY_MS = 5000;

/** @param {import("../../api/protocol.js").Tournament} tournament */
export function noteSeat({ id, you, status, start_at }) {
  const until = Math.max(Date.now(), start_at ?? 0) + PATIENCE_MS;
  if (you && status !== "finished") remember("tournament", { id, until });
  else if (recall("tournament")?.id === id) remember("tournament", null);
}

/** @param {import("../../app/play/page.js").PlayPage} page */
export const pointToTournament = (page) =>
  pointToContest(page, {
    text: tournamentWords.partOf,
    path: `/t/${page.game.info.tournament_id}`,
    link: tournamentWords.toTournament,
  });

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function remindOfRounds(root, signal) {
  const { id, until = 0 } = recall("tournament") ?? {};
  if (signal.aborted || currentPath().startsWith(`/t/${id}`)) return;
  if (until < Date.now()) return remember("tournament", null);
  const live = await LiveTournament.open(id, 0, signal).catch((error) => {
    if (failedWith(error, "not_found")) remember("tournament", null);
    else setTimeout(() => remindOfRounds(root, signal), RETRY_MS);
  });
  if (!live || signal.aborted) return;
  const remind = reminderOn(root);
  live.follow((tournament) => {
    if (live.inRound || !tournament.you || tournament.status === "finished") noteSeat(tournament);
    const text = tournamentWords.roundIsOn(tournament.round);
    remind(live.boardToPlay ? { text, path: `/t/${id}`, link: tournamentWords.play } : null);
  }, signal);
}
