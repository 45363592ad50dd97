// The way to a contest from the other pages.

import { button, fill, h, navigate } from "../ui/dom.js";
import { loadStyles } from "../ui/loading.js";
import { pageLink } from "../ui/parts.js";

/**
 * @typedef {object} Way
 * @property {string} text
 * @property {string} path
 * @property {string} link
 * @property {{label: string, run: () => unknown}} [refusal] turns the offer down
 */

loadStyles("style.css", import.meta.url);

/** @param {Way} way */
const wordsOf = ({ text, path, link, refusal }) => [
  h("span", {}, text),
  pageLink(path, {}, link),
  refusal && button(refusal.label, refusal.run, { class: "" }),
];

/**
 * Above one of a contest's boards. Its own player is taken to the contest instead.
 * @param {import("../app/play/page.js").PlayPage} page
 * @param {Way} way
 */
export function pointToContest({ game, banner }, way) {
  const playing = game.canAct || (game.isPlayer && game.state.status === "waiting");
  if (playing) navigate(way.path, { replace: true });
  else banner.append(h("p", { class: "signpost", role: "status" }, ...wordsOf(way)));
}

/** @param {HTMLElement} root any page's @returns {(way: Way | null) => void} shows a reminder, or none */
export function reminderOn(root) {
  const sign = h("p", { class: "signpost reminder", role: "status" });
  let shown = "";
  return (way) => {
    if (!way) return sign.remove();
    if (!sign.isConnected) root.querySelector(".banner, .hub > header")?.append(sign);
    if (shown === way.path + way.text) return;
    shown = way.path + way.text;
    fill(sign, ...wordsOf(way));
  };
}
