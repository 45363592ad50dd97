// A racer's own table, with the rivals' progress above it.

import { api } from "../../api/http.js";
import { progressOf } from "../../contests/progress.js";
import { proofOf } from "../../contests/proof.js";
import { mountTrack } from "../../contests/track.js";
import { contestWords } from "../../contests/words.js";
import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { confirmFirst, liveRows } from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { termsOf } from "./options.js";
import { appearance, badgeOf, isAway, standingsList } from "./standings.js";
import { showRaceLink } from "./stands.js";
import { raceWords } from "./words.js";

/**
 * @typedef {import("./page.js").Stage} Stage
 * @typedef {import("../../api/protocol.js").Racer} Racer
 */

/** Each racer keeps a lane, so that nothing jumps about in the corner of the eye. @param {Stage} stage */
function lanes({ live, signal }) {
  const list = h("ol", { class: "lanes", "aria-label": contestWords.standings });
  /** @param {Racer} racer */
  function lane(racer) {
    const mine = racer === live.seat;
    const resigned = racer.status === "resigned" && contestWords.resigned;
    const note = racer.time_ms === null ? resigned : formatDuration(racer.time_ms);
    return h(
      "li",
      {
        class: mine ? "mine" : (resigned || isAway(live, racer)) && "away",
        "data-computer": racer.computer,
      },
      badgeOf(racer),
      mine ? h("span", { class: "person" }, commonWords.yourself) : nameOf(racer),
      note ? h("small", {}, note) : progressOf(racer),
    );
  }
  const show = liveRows(list, (racer) => appearance(live, racer), lane);
  list.dataset.racers = `${live.race.racers.length}`;
  live.on("change", () => show(live.race.racers), signal);
  show(live.race.racers);
  return list;
}

/** @param {Stage} stage */
function confirmResigning({ live }) {
  confirmFirst(raceWords.resignTitle, raceWords.resignNote, contestWords.resign, async () =>
    live.adopt(await api.post("/races/{race_id}/resign", { path: { race_id: live.race.id } })),
  );
}

/** @param {Stage} stage */
export function showTrack(stage) {
  const { live } = stage;
  return mountTrack(stage, {
    gameId: live.seat?.game_id ?? "",
    title: raceWords.race,
    lanes: lanes(stage),
    menu: (signal) => ({
      top: [h("p", { class: "soft" }, termsOf(live.race)), standingsList(live, signal)],
      foot: proofOf(live.race),
    }),
    share: () => showRaceLink(live.race),
    resign: () => confirmResigning(stage),
  });
}
