// What a host can do.

import { api, failedWith } from "../../api/http.js";
import { contestWords } from "../../contests/words.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { nameForm } from "../../ui/name-form.js";
import { confirmFirst, mainButton, setText } from "../../ui/parts.js";
import { spokenName } from "../../ui/people.js";
import { showOptions } from "./options.js";
import { showSchedule } from "./schedule.js";
import { tournamentWords } from "./words.js";

/** @typedef {import("./live-tournament.js").LiveTournament} LiveTournament */

/** @param {LiveTournament} live */
function confirmEndingRound(live) {
  // The round that the host was looking at, even if another has begun by the time they agree.
  const path = { ...live.route.path, round: live.contest.round };
  const { endRound, endRoundTitle, endRoundNote } = tournamentWords;
  confirmFirst(endRoundTitle(path.round), endRoundNote, endRound, async () =>
    live.adopt(
      await api.post("/tournaments/{tournament_id}/rounds/{round}/end", { ...live.route, path }),
    ),
  );
}

/** @param {LiveTournament} live @param {import("../../api/protocol.js").Player} player */
export function confirmRemoving(live, player) {
  const path = { ...live.route.path, player_id: player.id };
  const note = tournamentWords.removeNote(spokenName({ player }));
  confirmFirst(tournamentWords.removeTitle, note, tournamentWords.remove, async () =>
    live.adopt(
      await api.delete("/tournaments/{tournament_id}/players/{player_id}", { ...live.route, path }),
    ),
  );
}

/** @param {LiveTournament} live @param {import("../../api/protocol.js").Player} player */
export async function letBack(live, player) {
  const route = { ...live.route, path: { ...live.route.path, player_id: player.id } };
  live.adopt(await api.post("/tournaments/{tournament_id}/players/{player_id}/restore", route));
}

/** @param {LiveTournament} live */
function showJoining(live) {
  const form = nameForm(live.me, contestWords.join, async (me) => {
    live.signIn(me);
    await live.post("join");
    dialog.close();
  });
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(tournamentWords.playToo, [form]);
}

/** @param {LiveTournament} live */
export function showManagement(live) {
  const { you, round, rounds } = live.contest;
  const ending = round ? tournamentWords.finish : tournamentWords.callOff;
  const finish = () =>
    confirmFirst(ending.title, ending.note, ending.label, () => live.post("finish"));
  openDialog(tournamentWords.manage, [
    h(
      "div",
      { class: "stack" },
      !live.inRound &&
        button(contestWords.changeOptions, () => showOptions(live), { icon: ICONS.sliders }),
      round < rounds &&
        button(tournamentWords.schedule, () => showSchedule(live), { icon: ICONS.calendar }),
      !you && button(tournamentWords.playToo, () => showJoining(live), { icon: ICONS.deal }),
      button(ending.label, finish, { class: "button danger" }),
    ),
  ]);
}

/** Start and end a round. Only the host sees them, one at a time. @param {LiveTournament} live @param {AbortSignal} signal */
export function roundButtons(live, signal) {
  const start = mainButton("", () =>
    live.post("start").catch((error) => {
      if (!failedWith(error, "not_enough_racers")) throw error;
      toast(tournamentWords.nobodyYet);
    }),
  );
  const end = button(tournamentWords.endRound, () => confirmEndingRound(live));
  live.follow(({ status, round, players }) => {
    setText(start.children[0], tournamentWords.startRound(round + 1));
    start.hidden = !live.isHost || live.inRound || status === "finished";
    start.ariaDisabled = `${!players}`;
    end.hidden = !live.isHost || !live.inRound;
  }, signal);
  return [start, end];
}
