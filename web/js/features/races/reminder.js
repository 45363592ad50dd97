// On every page: the way to a race in which the player has a seat, such as a rematch that somebody
// has just offered. It asks rather than listens, since a socket would count the player as there.

import { api, failedWith } from "../../api/http.js";
import { currentPath } from "../../api/site.js";
import { reminderOn } from "../../contests/signpost.js";
import { knownPlayer } from "../../player/session.js";
import { recall, remember } from "../../player/settings.js";
import { raceWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Race} Race */

/** A rematch mostly comes soon after its race, so the checks thin out and then stop. */
const SOON_MS = 15 * 60_000;
const LATEST_MS = 24 * 60 * 60_000;
const QUICK_CHECK_MS = 3000;
const SLOW_CHECK_MS = 20_000;
const RACES_CHECKED = 3;

/**
 * Whoever leaves a quick race's waiting room gives up the seat, even if the server has not heard yet.
 * @param {Race} race
 */
const holdsSeat = ({ status, quick, racers, you }) =>
  status !== "finished" &&
  !(quick && status === "lobby") &&
  racers.some(
    (each) => each.game_id === you?.game_id && ["waiting", "playing"].includes(each.status),
  );

/** A rematch has seated the player, who has not come to it. @param {Race} race */
const isInvitation = ({ quick, racers }) =>
  !quick && racers.some(({ player, awaited }) => awaited && player.id === knownPlayer()?.id);

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function remindOfRaces(root, signal) {
  const remind = reminderOn(root);
  let checkedAt = 0;

  /** @param {Race | undefined} race */
  function show(race) {
    remember("race", race?.id ?? null);
    if (race) remember("racedAt", Date.now());
    if (!race || currentPath() === `/r/${race.id}`) return remind(null);
    const way = { path: `/r/${race.id}`, link: raceWords.backToRace };
    if (race.status !== "lobby") return remind({ ...way, text: raceWords.raceRuns });
    if (!isInvitation(race)) return remind({ ...way, text: raceWords.raceWaits });
    const refusal = { label: raceWords.decline, run: () => decline(race.id) };
    remind({ ...way, text: raceWords.rematchWaits, refusal });
  }

  /** @param {string} race_id */
  async function decline(race_id) {
    await api.post("/races/{race_id}/leave", { path: { race_id } });
    show(undefined);
  }

  async function check() {
    const since = recall("race") ? 0 : Date.now() - recall("racedAt");
    if (since > LATEST_MS) return remember("racedAt", null);
    if (document.hidden || (since > SOON_MS && Date.now() - checkedAt < SLOW_CHECK_MS)) return;
    // On the page of a race that they sit in, there is nothing to remind the player of.
    if (currentPath() === `/r/${recall("race")}`) return;
    checkedAt = Date.now();
    const page = await api
      .get("/me/races", { query: { limit: RACES_CHECKED } })
      .catch(forgetIfSignedOut);
    if (page && !signal.aborted) show(page.items.find(holdsSeat));
  }

  const again = () =>
    check().then(() => setTimeout(() => signal.aborted || again(), QUICK_CHECK_MS));
  again();
}

/** Any other failure is left for the next check. @param {unknown} error */
function forgetIfSignedOut(error) {
  if (failedWith(error, "unauthenticated"))
    for (const key of ["race", "racedAt"]) remember(key, null);
  return null;
}
