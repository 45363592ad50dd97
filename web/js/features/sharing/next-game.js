// The owner goes on to another game: telling those left behind, and letting them follow.

import { api, failedWith } from "../../api/http.js";
import { tableWords } from "../../i18n/table.js";
import { recall, remember } from "../../player/settings.js";
import { button, fill, h, iconButton, navigate, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { spokenName } from "../../ui/people.js";
import { sharingWords } from "./words.js";

/**
 * @typedef {import("../../app/play/page.js").PlayPage} PlayPage
 *
 * The owner's game at which this tab last had company; feature.js writes it.
 * @typedef {object} Hosted
 * @property {string} id
 * @property {boolean} [partners] they would play on the next board too
 * @property {boolean} [deserted] nobody was there, though somebody may yet open its link
 * @property {string} [next] the game that the server was told of
 * @property {string} [from] the game whose company was let to follow to this one
 * @property {boolean} [declined] the owner does not want to be asked again
 */

loadStyles("widgets.css");

/** @param {Hosted | null} hosted */
const keep = (hosted) => remember("hosted", hosted, "sessionStorage");

/** The owner's side, at the game that they opened next. @param {PlayPage} page @param {Hosted} hosted */
export function leaveCompany({ game, banner, signal }, hosted) {
  const sign = h("p", { class: "signpost", role: "status" });
  /** @param {Hosted | null} changed is dropped if this game has found company of its own */
  const update = (changed) => recall("hosted", "sessionStorage")?.id === hosted.id && keep(changed);

  async function allow() {
    await api.post("/games/{game_id}/next", {
      path: { game_id: hosted.id },
      body: { game_id: game.id, can_follow: true },
    });
    // They may arrive after the owner has gone on once more.
    keep({ id: game.id, partners: hosted.partners, from: hosted.id });
    sign.remove();
    toast(sharingWords.mayFollow);
  }
  function decline() {
    update({ ...hosted, next: game.id, declined: true });
    sign.remove();
  }
  async function tell() {
    try {
      if (hosted.next !== game.id)
        await api.post("/games/{game_id}/next", {
          path: { game_id: hosted.id },
          body: { game_id: game.id },
        });
    } catch (error) {
      if (failedWith(error, "not_found") || failedWith(error, "forbidden")) update(null);
      else setTimeout(() => signal.aborted || tell(), 3000);
      return;
    }
    update({ ...hosted, next: game.id });
    if (signal.aborted || hosted.declined || hosted.deserted) return;
    const text = hosted.partners ? sharingWords.partnersLeft : sharingWords.watchersLeft;
    const cross = iconButton(tableWords.close, ICONS.close, decline);
    fill(sign, h("span", {}, text), button(sharingWords.letFollow, allow, { class: "" }), cross);
    banner.append(sign);
  }
  tell();
}

/** The owner has come back to the game that they left. @param {PlayPage} page */
export const comeBack = ({ game }) =>
  api.delete("/games/{game_id}/next", { path: { game_id: game.id } }).catch(() => {});

/** At the game that was left. @param {PlayPage} page */
export function showMovedOn(page) {
  const { game, banner, signal } = page;
  const sign = banner.appendChild(h("p", { class: "signpost", role: "status" }));
  async function follow() {
    try {
      const { id } = await api.post("/games/{game_id}/follow", { path: { game_id: game.id } });
      if (!signal.aborted) navigate(`/g/${id}`);
    } catch (error) {
      if (!failedWith(error, "forbidden")) throw error;
      toast(sharingWords.cannotFollow);
    }
  }
  let shown = "";
  function update() {
    const movedOn = game.presence?.moved_on;
    const isOwner = game.you.role === "owner";
    const wanted = JSON.stringify([movedOn, isOwner]);
    if (shown === wanted) return;
    shown = wanted;
    if (!movedOn) return fill(sign);
    const text = isOwner
      ? sharingWords.youMovedOn
      : sharingWords.movedOn(spokenName({ player: game.info.owner }));
    fill(
      sign,
      h("span", {}, text),
      (movedOn.can_follow || isOwner) && button(sharingWords.follow, follow, { class: "" }),
    );
  }
  game.on("message", ({ type }) => type === "presence" && update());
  game.on("applied", ({ own }) => {
    if (own && game.you.role === "owner" && game.presence?.moved_on) comeBack(page);
  });
  update();
}
