// The dialog in which a host has rounds start by themselves.

import { api, failedWith } from "../../api/http.js";
import { contestWords } from "../../contests/words.js";
import { choice, openDialog, toggle } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { mainButton } from "../../ui/parts.js";
import { labelled } from "./options.js";
import { tournamentWords } from "./words.js";

const MINUTE_MS = 60_000;
const BREAKS_IN_MINUTES = [1, 2, 5, 10];

/** As a `datetime-local` field holds it. @param {number} moment */
const localText = (moment) =>
  new Date(moment - new Date(moment).getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);

/** @param {import("./live-tournament.js").LiveTournament} live */
export function showSchedule(live) {
  const { start_at: planned, status, round, rounds } = live.contest;
  let { break_ms } = live.contest;
  const fault = h("p", { class: "field-error", role: "alert" });
  const suggested = localText(planned ?? live.now() + 10 * MINUTE_MS);
  const field = h("input", { type: "datetime-local", value: suggested });
  const time = labelled(tournamentWords.startTime, field);
  time.hidden = planned === null;

  function chosenStart() {
    if (time.hidden) return null;
    // The field has no seconds, which the end of a break does have.
    return planned !== null && field.value === suggested ? planned : Date.parse(field.value);
  }
  async function save() {
    const body = { start_at: chosenStart(), break_ms };
    fault.textContent = Number.isNaN(body.start_at) ? tournamentWords.badTime : "";
    if (fault.textContent) return;
    try {
      live.adopt(await api.post("/tournaments/{tournament_id}/schedule", { ...live.route, body }));
      dialog.close();
    } catch (error) {
      if (!failedWith(error, "invalid")) throw error;
      fault.textContent = tournamentWords.badTime;
    }
  }
  /** @type {[number | null, string][]} */
  const breaks = BREAKS_IN_MINUTES.map((minutes) => [minutes * MINUTE_MS, `${minutes}`]);
  breaks.unshift([null, tournamentWords.byHand]);
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(tournamentWords.schedule, [
    h(
      "div",
      { class: "stack" },
      toggle(tournamentWords.startAtTime(round + 1), !time.hidden, (on) => (time.hidden = !on)),
      time,
      fault,
    ),
    (status === "break" || rounds - live.closedRounds > 1) &&
      choice(tournamentWords.breaks, breaks, break_ms, (chosen) => (break_ms = chosen)),
    h("p", { class: "soft" }, tournamentWords.scheduleNote),
    mainButton(contestWords.save, save),
  ]);
}
