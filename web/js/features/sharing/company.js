// A table that has other people at it: watchers, partners, or the players whom you watch.

import { commonWords } from "../../i18n/common.js";
import { crowdWords } from "../../i18n/crowd.js";
import { tableWords } from "../../i18n/table.js";
import { barButton } from "../../table/screen.js";
import { progressWhileBlind } from "../../ui/blind-progress.js";
import { chanceBar } from "../../ui/chance-bar.js";
import { Crowd } from "../../ui/crowd.js";
import { fill, h, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { dotted } from "../../ui/parts.js";
import { nameOf, ownerOf } from "../../ui/people.js";
import { wakeLock } from "../../ui/wake-lock.js";
import { showMovedOn } from "./next-game.js";
import { attachSharedBoard } from "./shared-board.js";
import { offerSuggesting, showSuggestions } from "./suggestions.js";
import { sharingWords } from "./words.js";

loadStyles("style.css", import.meta.url);

/**
 * @param {import("../../app/play/page.js").PlayPage} page
 * @param {import("../../ui/crowd.js").Message[]} missed
 */
export function attachCompany(page, missed) {
  const { game, about, gauges, banner, tray, controls, signal } = page;
  const crowd = new Crowd(game, signal);
  gauges.prepend(crowd.counter(["reactions", "suggestions"], signal));
  const hearSuggestion = showSuggestions(page, crowd);
  for (const message of missed) {
    crowd.hear(message);
    hearSuggestion(message);
  }
  attachSharedBoard(page, crowd);
  showMovedOn(page);

  const cheer = h("div", { class: "cheer" }, crowd.reactionButtons());
  tray.append(crowd.bubbles, cheer);
  const blind = banner.appendChild(h("p", { class: "signpost" }, crowdWords.blind));
  banner.append(chanceBar(game));
  const felt = /** @type {HTMLElement} */ (page.table.board.element.closest(".felt"));
  const showProgress = progressWhileBlind(felt);
  const replay = barButton(commonWords.replay, ICONS.replay, () =>
    navigate(`/g/${game.id}/replay`),
  );
  controls.append(replay, offerSuggesting(page));
  const whose = about.appendChild(h("div", { class: "game-summary" }));
  function update() {
    const { state, info, presence } = game;
    const owner = presence?.players.find(({ player }) => player.id === info.owner.id)?.player;
    fill(
      whose,
      h("b", {}, nameOf(ownerOf({ ...info, owner: owner ?? info.owner }))),
      h("small", {}, dotted(sharingWords.youWatch, tableWords.suits(state.suits))),
    );
    whose.hidden = replay.hidden = cheer.hidden = game.isPlayer;
  }
  function updateBlind() {
    blind.hidden = !game.you.blind;
    showProgress(game.state, game.you.blind);
  }
  game.on("change", updateBlind);
  updateBlind();
  game.on("message", update);
  update();

  const keepAwake = wakeLock(signal);
  const watch = () => keepAwake(!game.isPlayer && !["won", "ended"].includes(game.state.status));
  game.on("change", watch);
  watch();
}
