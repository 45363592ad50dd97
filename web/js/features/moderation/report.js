// The dialog that reports a name or a result. It offers everyone whom the page shows: `nameOf`
// marks each name with `data-player`, and a leaderboard marks each row with `data-result`.
// A heading with `data-tournament` is that tournament's title.

import { api, failedWith } from "../../api/http.js";
import { asPlayer } from "../../player/session.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, icon, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { nameOf, spokenName } from "../../ui/people.js";
import { moderationWords } from "./words.js";

/**
 * @typedef {import("../../api/protocol.js").Player} Player
 * @typedef {{player: Player, gameId?: string}} Subject
 */

loadStyles("hub.css");
loadStyles("style.css", import.meta.url);

/** @param {Player[]} unseen those who are here, but whose names are not on the page */
function subjects(unseen) {
  /** @type {Map<string, Subject>} */
  const found = new Map();
  for (const element of document.querySelectorAll("main [data-player]")) {
    const id = element.getAttribute("data-player") ?? "";
    const name = element.querySelector("bdi")?.textContent ?? "";
    const gameId = element.closest("[data-result]")?.getAttribute("data-result");
    found.set(id, { player: { id, name, bot: false }, gameId: gameId ?? found.get(id)?.gameId });
  }
  for (const player of unseen) if (!found.has(player.id)) found.set(player.id, { player });
  return [...found.values()];
}

/** @param {string} label @param {string} spoken @param {import("../../api/protocol.js").NewReport} body */
function reportButton(label, spoken, body) {
  const element = button(label, async () => {
    try {
      await asPlayer(() => api.post("/reports", { body }));
    } catch (error) {
      if (failedWith(error, "not_found")) return toast(moderationWords.gone);
      if (failedWith(error, "too_large")) return toast(moderationWords.tooMany);
      throw error;
    }
    element.ariaDisabled = "true";
    element.prepend(icon(ICONS.check));
    return toast(moderationWords.sent);
  });
  element.ariaLabel = spoken;
  return element;
}

/** @param {Subject} subject */
function row({ player, gameId }) {
  const [words, name] = [moderationWords, spokenName({ player })];
  return h(
    "li",
    {},
    h("div", { class: "row-text" }, nameOf({ player })),
    h(
      "div",
      { class: "report-buttons" },
      reportButton(words.name, words.reportName(name), { player_id: player.id }),
      gameId && reportButton(words.result, words.reportResult(name), { game_id: gameId }),
    ),
  );
}

/** @param {Element} heading */
function titleRow(heading) {
  const [words, title] = [moderationWords, heading.textContent ?? ""];
  const body = { tournament_id: heading.getAttribute("data-tournament") };
  return h(
    "li",
    {},
    h("div", { class: "row-text" }, h("span", { class: "person" }, h("bdi", {}, title))),
    h(
      "div",
      { class: "report-buttons" },
      reportButton(words.heading, words.reportHeading(title), body),
    ),
  );
}

/** @param {Player[]} unseen */
export function showReporting(unseen = []) {
  const titles = [...document.querySelectorAll("main [data-tournament]")].map(titleRow);
  openDialog(moderationWords.title, [
    h("p", { class: "soft" }, moderationWords.note),
    h("ul", { class: "rows reportable" }, ...titles, ...subjects(unseen).map(row)),
  ]);
}
