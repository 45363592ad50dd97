// Setting a tournament up: a new one, or the host's changes between rounds.

import { api, failedWith } from "../../api/http.js";
import { site } from "../../api/site.js";
import {
  asChange,
  difficultyField,
  helpSwitches,
  suitsField,
  timeLimitField,
} from "../../contests/terms.js";
import { contestWords } from "../../contests/words.js";
import { asPlayer } from "../../player/session.js";
import { settings } from "../../player/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { h, navigate, whileBusy } from "../../ui/dom.js";
import { tournamentWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").NewTournament} Options */

const MOST_ROUNDS = 20;
const LONGEST_NAME = 60;

/** @param {string} label @param {HTMLElement} control */
export const labelled = (label, control) =>
  h("label", { class: "labelled" }, h("span", { class: "caption" }, label), control);

/** @param {import("../../api/http.js").ApiError} error */
function faultInName(error) {
  if (error.problem?.reason === "name_removed") return tournamentWords.nameRemoved;
  if (!failedWith(error, "invalid") || !/^name/.test(error.message)) return null;
  return error.message.includes("link") ? tournamentWords.linkInName : tournamentWords.badName;
}

/**
 * @param {{title: string, submit: string, played: number, unfolded?: boolean}} dialog
 * @param {Options} options as they are
 * @param {(changed: Partial<Options>) => Promise<unknown>} save
 */
function showForm({ title, submit: label, played, unfolded }, options, save) {
  /** @type {Partial<Options>} */
  const changed = {};
  /** @param {Partial<Options>} part */
  const change = (part) => void Object.assign(changed, part);
  const fault = h("p", { class: "field-error", role: "alert" });
  const name = h("input", {
    type: "text",
    dir: "auto",
    maxlength: LONGEST_NAME,
    value: options.name,
    placeholder: tournamentWords.optional,
    oninput: ({ target }) => change({ name: target.value }),
  });
  const counts = Array.from({ length: MOST_ROUNDS - played }, (_, index) => played + 1 + index);
  const rounds = h(
    "select",
    { onchange: ({ target }) => change({ rounds: Number(target.value) }) },
    ...counts.map((n) => h("option", { selected: n === options.rounds }, `${n}`)),
  );
  const submit = h("button", { class: "button primary", autofocus: true }, label);
  const send = () =>
    save(changed).then(
      () => dialog.close(),
      (error) => {
        const cause = faultInName(error);
        if (!cause) throw error;
        fault.textContent = cause;
        name.focus();
      },
    );
  const form = h(
    "form",
    { class: "fields", onsubmit: (event) => (event.preventDefault(), whileBusy(submit, send)) },
    h(
      "div",
      { class: "name-and-rounds" },
      !site.generated_names && labelled(tournamentWords.name, name),
      labelled(tournamentWords.roundCount, rounds),
      fault,
    ),
    suitsField(options, change),
    timeLimitField(tournamentWords.timeLimit, options, change),
    h(
      "details",
      { open: unfolded },
      h("summary", {}, contestWords.moreOptions),
      h(
        "div",
        { class: "stack" },
        difficultyField(options, change),
        h("div", {}, ...helpSwitches(options, change)),
      ),
    ),
    submit,
  );
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(title, [form]);
}

export function showNewTournament() {
  const options = { suits: settings.suits, rounds: 3 };
  const dialog = { title: tournamentWords.newTournament, submit: tournamentWords.create };
  showForm({ ...dialog, played: 0 }, options, async (changed) => {
    const body = { ...options, ...changed };
    navigate(`/t/${(await asPlayer(() => api.post("/tournaments", { body }))).id}`);
  });
}

/** @param {import("./live-tournament.js").LiveTournament} live */
export function showOptions(live) {
  const dialog = { title: contestWords.changeOptions, submit: contestWords.save, unfolded: true };
  // The limit on show is sent too, or else the server would choose another for other suits.
  const { time_limit_ms } = live.contest;
  showForm({ ...dialog, played: live.contest.round }, live.contest, async (changed) => {
    const body = asChange({ time_limit_ms, ...changed });
    live.adopt(await api.patch("/tournaments/{tournament_id}", { ...live.route, body }));
  });
}
