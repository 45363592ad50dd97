// What is shown in place of a board that the viewer may not see: sets, cards turned and deals left.

import { progressWords } from "../i18n/progress.js";
import { h } from "./dom.js";
import { loadStyles } from "./loading.js";
import { setText } from "./parts.js";

/** @typedef {import("../api/protocol.js").State} State */

loadStyles("progress.css");

/** A count, over a row with a mark for each thing counted. @param {string} kind @param {string} label @param {number} all */
function gauge(kind, label, all) {
  const figure = h("b");
  const marks = Array.from({ length: all }, () => h("i"));
  const element = h(
    "div",
    { class: "gauge", "data-gauge": kind },
    h("p", {}, h("span", {}, label), " ", figure, " ", h("small", {}, progressWords.outOf(all))),
    h("div", { "aria-hidden": "true" }, ...marks),
  );
  /** @param {number} count */
  function show(count) {
    setText(figure, `${count}`);
    marks.forEach((mark, index) => mark.classList.toggle("lit", index < count));
  }
  return { element, show };
}

/**
 * Puts a game's progress in place of the board in `host` for as long as the view is blind. It fits
 * any size of host, from a race's tile to a whole table.
 * @param {HTMLElement} host
 * @returns {(state: State, blind: boolean) => void} to be called with each new state
 */
export function progressWhileBlind(host) {
  const sets = gauge("sets", progressWords.sets, 8);
  const turned = gauge("turned", progressWords.turned, 44);
  const deals = gauge("deals", progressWords.dealsLeft, 5);
  const panel = h(
    "div",
    { class: "blind-progress", role: "group", "aria-label": progressWords.title },
    h("div", {}, sets.element, turned.element, deals.element),
  );
  return (state, blind) => {
    host.classList.toggle("shows-progress", blind);
    if (!blind) return panel.remove();
    sets.show(state.home.length);
    turned.show(state.turned);
    deals.show(state.deals_left);
    if (!panel.parentElement) host.append(panel);
  };
}
