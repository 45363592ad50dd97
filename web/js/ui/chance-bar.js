// The live chance of winning, for a watcher. The server sends it only to those who may have it.

import { crowdWords } from "../i18n/crowd.js";
import { formatPercent } from "../i18n/language.js";
import { h } from "./dom.js";
import { loadStyles } from "./loading.js";

loadStyles("crowd.css");

/** @param {import("../game/source.js").PageGame} game */
export function chanceBar(game) {
  const figure = h("b");
  const bar = h(
    "div",
    {
      class: "chance-bar",
      role: "meter",
      "aria-label": crowdWords.chance,
      title: crowdWords.chanceNote,
      hidden: true,
    },
    h("span", {}, crowdWords.chance),
    h("i"),
    figure,
  );
  const isOffered = () =>
    !game.isPlayer && !game.you.blind && !["won", "ended"].includes(game.state.status);
  /** @param {number} chance */
  function show(chance) {
    bar.hidden = false;
    bar.style.setProperty("--chance", `${chance}`);
    bar.ariaValueNow = `${Math.round(100 * chance)}`;
    figure.textContent = formatPercent(chance);
  }
  const ask = () => isOffered() && game.tell({ type: "watch_chance" });
  game.on("message", (message) => {
    if (!isOffered()) bar.hidden = true;
    else if (message.type === "chance") show(message.chance);
    // One of these opens each connection, and tells of each change in the viewer's rights.
    else if (message.type === "snapshot" || message.type === "you") ask();
  });
  ask();
  return bar;
}
