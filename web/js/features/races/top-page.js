// Quick races, `/race`: the way into one, the player's record, and the top lists.

import { api } from "../../api/http.js";
import { site } from "../../api/site.js";
import { mountShell } from "../../app/shell.js";
import { commonWords } from "../../i18n/common.js";
import { menuWords } from "../../i18n/menus.js";
import { settings } from "../../player/settings.js";
import { choice, toggle } from "../../ui/dialog.js";
import { fill, h, toastFailure } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { mainButton, placeBadge, section } from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { suitChoices } from "../../ui/settings-dialog.js";
import { raceLabels } from "./labels.js";
import { quickWords } from "./quick-words.js";
import { raceNow, raceNowButton } from "./quick.js";

/** @typedef {import("../../api/protocol.js").TopRacer} TopRacer */

loadStyles("menus.css");
loadStyles("lists.css");
loadStyles("quick.css", import.meta.url);

/** @param {TopRacer} racer @param {boolean} isMine */
const row = ({ place, player, rating, races, wins }, isMine) =>
  h(
    "li",
    { class: isMine && "mine" },
    place !== null && placeBadge(place),
    h(
      "div",
      { class: "row-text" },
      nameOf({ player }, isMine && commonWords.you),
      h("small", {}, quickWords.record(wins, races)),
    ),
    h("b", { class: "figure", title: quickWords.rating }, `${rating}`),
  );

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const asked = Number(new URLSearchParams(location.search).get("suits"));
  let suits = suitChoices().find(([each]) => each === asked)?.[0] ?? settings.suits;
  let bots = false;
  const board = h("div", { class: "stack" });

  async function load() {
    const wanted = { suits, bots };
    const { items, you } = await api.get("/races/top/{suits}", {
      path: { suits },
      query: { bots },
    });
    if (wanted.suits !== suits || wanted.bots !== bots) return;
    const isMine = (/** @type {TopRacer} */ { player }) => player.id === you?.player.id;
    const below = you && !items.some(isMine) && (!bots || you.place !== null) ? [you] : [];
    const rows = [...items, ...below].map((racer) => row(racer, isMine(racer)));
    fill(
      board,
      h("p", { class: "soft" }, items.length ? quickWords.whoIsListed : quickWords.nobodyListed),
      h("ol", { class: "rows" }, ...rows),
    );
  }
  /** A list that failed to load must not leave the last one under its name. */
  const reload = () => load().catch((error) => (fill(board), void toastFailure(error, reload)));

  await load();
  if (signal.aborted) return;
  const { content } = mountShell(root, "race", quickWords.title, "narrow");
  fill(
    content,
    h(
      "section",
      { class: "panel sheet" },
      !site.solver_off && h("p", {}, quickWords.about),
      choice(menuWords.suits, suitChoices(), suits, (chosen) => {
        suits = chosen;
        history.replaceState(null, "", `?suits=${suits}`);
        reload();
      }),
      site.solver_off ? raceNowButton() : mainButton(raceLabels.raceNow, () => raceNow(suits)),
      !site.solver_off && h("p", { class: "soft" }, quickWords.terms),
    ),
    section(
      quickWords.top,
      board,
      toggle(quickWords.bots, bots, (on) => ((bots = on), reload())),
    ),
  );
}
