// Setting a race up: a new one, or the host's changes in the waiting room.

import {
  asChange,
  difficultyField,
  helpSwitches,
  suitsField,
  termsInWords,
  timeLimitField,
} from "../../contests/terms.js";
import { contestWords } from "../../contests/words.js";
import { api } from "../../api/http.js";
import { commonWords } from "../../i18n/common.js";
import { errorText } from "../../i18n/errors.js";
import { asPlayer } from "../../player/session.js";
import { recall, remember, settings } from "../../player/settings.js";
import { choice, openDialog, toggle } from "../../ui/dialog.js";
import { fill, h, navigate, toast } from "../../ui/dom.js";
import { dotted, mainButton } from "../../ui/parts.js";
import { raceWords } from "./words.js";

/**
 * @typedef {import("../../api/protocol.js").Race} Race
 * @typedef {import("../../api/protocol.js").NewRace} Options
 * @typedef {keyof typeof raceWords.levels} Level
 */

/** @type {Level[]} */
export const LEVELS = ["easy", "medium", "hard"];

/** The terms of a race on one line. @param {Race} race */
export const termsOf = (race) =>
  dotted(
    ...termsInWords(race),
    race.spectators === "blind" && raceWords.blind,
    race.listed && race.status === "lobby" && raceWords.listed,
  );

/** @param {Options} options @param {(change: Partial<Options>) => void} change */
function otherFields(options, change) {
  return [
    timeLimitField(raceWords.timeLimit, options, change),
    difficultyField(options, change),
    h(
      "div",
      {},
      ...helpSwitches(options, change),
      toggle(raceWords.showFaces, options.spectators !== "blind", (open) =>
        change({ spectators: open ? "open" : "blind" }),
      ),
      toggle(raceWords.list, !!options.listed, (listed) => change({ listed })),
    ),
  ];
}

/** @param {"friends" | "computer"} against @param {Partial<Options>} preset */
export function showNewRace(against, preset = {}) {
  /** @type {Options} */
  const options = { suits: settings.suits, ...preset };
  /** @param {Partial<Options>} changed */
  const change = (changed) => Object.assign(options, changed);
  let level = LEVELS.find((each) => each === recall("computerLevel")) ?? LEVELS[0];

  async function create() {
    const { id } = await asPlayer(() => api.post("/races", { body: options }));
    let failure = null;
    if (against === "computer") {
      // Should either step fail, the waiting room offers it again.
      failure = await api
        .post("/races/{race_id}/computers", { path: { race_id: id }, body: { level } })
        .then(() => api.post("/races/{race_id}/start", { path: { race_id: id } }))
        .then(() => null, errorText);
    }
    navigate(`/r/${id}`, { state: { news: failure } });
  }

  const details = h("div", { class: "stack" });
  const submit = mainButton(raceWords.create, create);
  submit.autofocus = true;
  /** @param {typeof against} chosen */
  function describe(chosen) {
    against = chosen;
    const alone = against === "computer";
    fill(submit, alone ? raceWords.start : raceWords.create);
    fill(
      details,
      h("p", { class: "soft" }, alone ? raceWords.computerNote : raceWords.friendsNote),
      alone &&
        choice(
          raceWords.level,
          LEVELS.map((each) => [each, raceWords.levels[each]]),
          level,
          (each) => remember("computerLevel", (level = each)),
        ),
    );
  }
  describe(against);
  /** @type {[typeof against, string][]} */
  const rivals = [
    ["friends", raceWords.friends],
    ["computer", commonWords.computer],
  ];
  openDialog(raceWords.newRace, [
    h("div", { class: "stack" }, choice(raceWords.against, rivals, against, describe), details),
    suitsField(options, change),
    submit,
    h(
      "details",
      { open: !!preset.listed },
      h("summary", {}, contestWords.moreOptions),
      h("div", { class: "stack" }, ...otherFields(options, change)),
    ),
  ]);
}

/** Each change takes effect at once. @param {import("./live-race.js").LiveRace} live */
export function showOptions(live) {
  let saved = Promise.resolve();
  /** @param {Partial<Options>} changed */
  function change(changed) {
    saved = saved
      .then(async () => {
        const limit = live.race.time_limit_ms;
        live.adopt(
          await api.patch("/races/{race_id}", {
            path: { race_id: live.race.id },
            body: asChange(changed),
          }),
        );
        if (changed.suits && live.race.time_limit_ms !== limit) draw();
      })
      .catch((error) => (draw(), void toast(errorText(error))));
  }
  const rest = h("div", { class: "stack" });
  const draw = () => fill(rest, ...otherFields(live.race, change));
  draw();
  const dialog = openDialog(raceWords.options, [
    suitsField(live.race, change),
    rest,
    mainButton(contestWords.done, () => saved.then(() => dialog.close())),
  ]);
}
