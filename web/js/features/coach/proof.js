// The solver's verdict after each move. It looks at the hidden cards, so it is asked only on request.

import { api, failedWith } from "../../api/http.js";
import { noteSolverAsked } from "../../game/summaries.js";
import { errorText } from "../../i18n/errors.js";
import { asPlayer } from "../../player/session.js";
import { button, fill, h, navigate, reopenPage } from "../../ui/dom.js";
import { coachWords } from "./coach-words.js";

/** @typedef {import("../../api/protocol.js").Verdict} Verdict */

/** Says no more than is proven. @param {Verdict[]} verdicts @param {string} whyUnproven */
function summarise(verdicts, whyUnproven) {
  const [lastWinnable, firstLost] = [verdicts.lastIndexOf("winnable"), verdicts.indexOf("lost")];
  if (lastWinnable === verdicts.length - 1) return coachWords.neverLost;
  if (lastWinnable >= 0 && firstLost === lastWinnable + 1) return coachWords.lostAt(firstLost);
  const proven = [
    lastWinnable >= 0 && coachWords.winnableUntil(lastWinnable),
    firstLost >= 0 && coachWords.lostFrom(firstLost),
  ];
  return proven.filter(Boolean).join(" ") || whyUnproven;
}

/** @param {import("./coach.js").Stage} stage @param {() => void} onAnswer */
export function proofOf({ snapshot, reel, projector }, onAnswer) {
  const { id, you, state } = snapshot;
  const path = { game_id: id };
  const isUnderWay = !["won", "ended"].includes(state.status);
  /** @type {Verdict[]} */
  let verdicts = [];
  const strip = h("div", { class: "verdict-strip", hidden: true });
  const content = h("div", { class: "stack", tabindex: -1, "aria-live": "polite" });

  /** The solver gives no verdict on cards that were made up. @param {number} step */
  function hidesGuess(step) {
    const { deals_left, columns } = reel.at(step).state;
    const hidesCards = deals_left > 0 || columns.some(({ down }) => down);
    return snapshot.game.kind === "guess" && verdicts[step] === "unknown" && hidesCards;
  }
  async function takeBack() {
    await api.post("/games/{game_id}/rewind", { path });
    navigate(`/g/${id}`);
  }
  function showVerdicts() {
    const lastWinnable = verdicts.lastIndexOf("winnable");
    const canGoBack = isUnderWay && lastWinnable >= 0 && lastWinnable < reel.last;
    const legend = Object.entries(coachWords.verdicts).map(([verdict, name]) =>
      h("span", {}, h("i", { class: verdict }), name),
    );
    fill(strip, ...verdicts.map((verdict) => h("i", { class: verdict })));
    strip.hidden = false;
    const { guessesHidden, nothingProven } = coachWords;
    const summary = summarise(verdicts, hidesGuess(reel.last) ? guessesHidden : nothingProven);
    fill(
      content,
      h("p", { class: "verdict" }, summary),
      hidesGuess(0) && summary !== guessesHidden && h("p", { class: "soft" }, guessesHidden),
      h("p", { class: "verdict-legend soft" }, ...legend),
      canGoBack && button(coachWords.takeBack(lastWinnable), takeBack),
    );
    if (verdicts.includes("lost")) projector.seek(verdicts.indexOf("lost"));
    else onAnswer();
    content.scrollIntoView({ block: "nearest" });
  }
  /** @param {string} [failure] */
  function offer(failure) {
    const warning = isUnderWay ? coachWords.warning : coachWords.warningAfterEnd;
    fill(
      content,
      !state.assisted && h("p", { class: "soft" }, warning),
      failure && h("p", {}, failure),
      button(coachWords.check, check),
    );
  }
  async function check() {
    content.focus({ preventScroll: true });
    fill(content, h("p", { "aria-busy": "true" }, coachWords.searching));
    try {
      ({ verdicts } = await asPlayer(() => api.post("/games/{game_id}/review", { path })));
    } catch (error) {
      return offer(failedWith(error, "unavailable") ? coachWords.unavailable : errorText(error));
    }
    noteSolverAsked();
    if (!content.isConnected) return;
    // Otherwise the game has gone on meanwhile, on another device.
    if (verdicts.length === reel.last + 1) showVerdicts();
    else reopenPage();
  }
  offer();

  return {
    element:
      you.can_reveal &&
      h("section", { class: "could-win" }, h("h2", {}, coachWords.proof), content),
    strip,
    /** @param {number} step */
    verdictAt: (step) => verdicts[step] && coachWords.verdicts[verdicts[step]],
  };
}
