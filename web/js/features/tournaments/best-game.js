// For the big screen in a break: the last round's best game, played over and over.

import { api } from "../../api/http.js";
import { Board } from "../../board/board.js";
import { Reel } from "../../game/reel.js";
import { reducedMotion } from "../../player/settings.js";
import { fill, h } from "../../ui/dom.js";
import { within } from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { tournamentWords } from "./words.js";

const STEP_MS = 600;

/** @param {HTMLElement} figure @param {{tournament_id: string, round: number}} path @param {AbortSignal} signal */
async function play(figure, path, signal) {
  const { results } = await api.get("/tournaments/{tournament_id}/rounds/{round}", { path });
  const best = results.find(({ player, board }) => player.name && board.points);
  if (!best) return;
  const reel = new Reel(best.board.game_id, true);
  await reel.loadMore(); // one page of the replay is longer than a break
  if (signal.aborted) return;
  const felt = h("div", { "aria-hidden": "true" });
  const caption = h("span", {}, tournamentWords.bestGame(path.round));
  fill(figure, h("figcaption", {}, caption, nameOf(best)), felt);
  const board = new Board(felt);
  let step = 0;
  const advance = () => board.show(reel.at(step++ % (reel.last + 1)).state);
  advance();
  const timer = reducedMotion() ? 0 : setInterval(advance, STEP_MS);
  signal.addEventListener("abort", () => (clearInterval(timer), board.destroy(), fill(figure)));
}

/** @param {import("./live-tournament.js").LiveTournament} live @param {AbortSignal} signal */
export function bestGame(live, signal) {
  const figure = h("figure", { class: "best-game" });
  const path = { ...live.route.path, round: live.contest.round };
  let showing = within(signal);
  // The standings are the point of the screen, and they do without this.
  const start = () => play(figure, path, showing.signal).catch(() => {});
  live.onPeopleChanged(() => {
    showing.abort();
    showing = within(signal);
    start();
  }, signal);
  start();
  return figure;
}
