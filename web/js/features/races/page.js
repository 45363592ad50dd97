// The page of a race, `/r/{id}`. One link serves everybody throughout: it shows the waiting room,
// then a racer's own table or all the boards, and then the results.

import { api } from "../../api/http.js";
import { noteHash } from "../../contests/proof.js";
import { showViews } from "../../contests/stage.js";
import { formatDuration } from "../../i18n/language.js";
import { whoAmI } from "../../player/session.js";
import { recall, remember } from "../../player/settings.js";
import { announce, navigate, toast } from "../../ui/dom.js";
import { spokenName } from "../../ui/people.js";
import { showGathering, showMissed } from "./gathering.js";
import { LiveRace } from "./live-race.js";
import { showCalledOff, showLobby } from "./lobby.js";
import { hasAsked } from "./quick.js";
import { showStands } from "./stands.js";
import { showTrack } from "./track.js";
import { raceWords } from "./words.js";

/** @typedef {import("../../contests/stage.js").Stage<LiveRace>} Stage */

/** @param {LiveRace} live @returns {(stage: Stage) => unknown} */
function viewFor({ race, seat }) {
  if (race.quick && !seat && hasAsked()) return showMissed;
  if (race.status === "lobby") return race.quick ? showGathering : showLobby;
  if (race.starts_at === null) return race.quick ? showMissed : showCalledOff;
  const racing = seat?.status === "waiting" || seat?.status === "playing";
  return racing && race.status !== "finished" ? showTrack : showStands;
}

/** Tells what the others have just done. @param {LiveRace} live @param {LiveRace["race"]} before */
function tellNews({ race, me, isHost }, before) {
  for (const racer of race.racers) {
    const was = before.racers.find(({ player }) => player.id === racer.player.id)?.status;
    if (racer.player.id === me?.id || racer.status === was) continue;
    if (!was) announce(raceWords.joined(spokenName(racer)));
    else if (race.status === "finished") continue;
    else if (racer.status === "resigned") toast(raceWords.gaveUp(spokenName(racer)));
    else if (racer.time_ms !== null)
      toast(raceWords.finishedIn(spokenName(racer), formatDuration(racer.time_ms)));
  }
  if (isHost && race.status === "lobby" && before.host_id !== race.host_id)
    toast(raceWords.nowHost);
}

/** Lets other pages offer the way back to a seat, and to a rematch. @param {LiveRace} live */
function noteSeat({ race, seat }) {
  const held = race.status !== "finished" && ["waiting", "playing"].includes(seat?.status ?? "");
  if (seat && race.starts_at !== null) remember("racedAt", Date.now());
  if (held) remember("race", race.id);
  else if (recall("race") === race.id) remember("race", null);
}

/** @param {HTMLElement} root @param {string[]} params @param {AbortSignal} pageSignal */
export async function mount(root, [id], pageSignal) {
  // It is noted again below, unless the race is over or gone.
  if (recall("race") === id) remember("race", null);
  const [race, me] = await Promise.all([
    api.get("/races/{race_id}", { path: { race_id: id } }),
    whoAmI(),
  ]);
  if (pageSignal.aborted) return;
  const live = new LiveRace(race, me, pageSignal);
  const note = () => (noteSeat(live), noteHash(live.race));
  note();
  const shown = showViews(root, live, () => [viewFor(live)], pageSignal);
  live.on(
    "change",
    (before) => {
      const { rematch_id } = live.race;
      // A stranger in a quick race does not get to take the others anywhere.
      if (rematch_id && rematch_id !== before.rematch_id && !live.race.quick)
        return navigate(`/r/${rematch_id}`, { state: { news: raceWords.rematchBegun } });
      note();
      return tellNews(live, before);
    },
    pageSignal,
  );
  await shown;
}
