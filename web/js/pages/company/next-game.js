// The owner goes on to another game: telling those left behind, and letting them follow.

import { s } from "../../i18n/sharing.js";
import { t } from "../../i18n/table.js";
import { api, failedWith } from "../../net/api.js";
import { recall, remember } from "../../state/settings.js";
import { button, fill, h, iconButton, ICONS, loadStyles, navigate, toast } from "../../ui/dom.js";
import { spokenName } from "../together/people.js";

/**
 * @typedef {import("../play/index.js").PlayPage} PlayPage
 *
 * The owner's game at which this tab last had company; index.js writes it.
 * @typedef {object} Hosted
 * @property {string} id
 * @property {boolean} [partners] they would play on the next board too
 * @property {string} [next] the game that the server was told of
 * @property {string} [from] the game whose company was let to follow to this one
 * @property {boolean} [declined] the owner does not want to be asked again
 */

loadStyles("sharing.css");

/** @param {Hosted | null} hosted */
const keep = (hosted) => remember("hosted", hosted, "sessionStorage");

/** The owner's side, at the game that they opened next. @param {PlayPage} page @param {Hosted} hosted */
export function leaveCompany({ game, banner, signal }, hosted) {
  const path = `/games/${hosted.id}/next`;
  const sign = h("p", { class: "signpost", role: "status" });
  /** @param {Hosted | null} changed is dropped if this game has found company of its own */
  const update = (changed) => recall("hosted", "sessionStorage")?.id === hosted.id && keep(changed);

  async function allow() {
    await api.post(path, { game_id: game.id, can_follow: true });
    // They may arrive after the owner has gone on once more.
    keep({ id: game.id, partners: hosted.partners, from: hosted.id });
    sign.remove();
    toast(s.mayFollow);
  }
  function decline() {
    update({ ...hosted, next: game.id, declined: true });
    sign.remove();
  }
  async function tell() {
    try {
      if (hosted.next !== game.id) await api.post(path, { game_id: game.id });
    } catch (error) {
      if (failedWith(error, "not_found") || failedWith(error, "forbidden")) update(null);
      else setTimeout(() => signal.aborted || tell(), 3000);
      return;
    }
    update({ ...hosted, next: game.id });
    if (signal.aborted || hosted.declined) return;
    const text = hosted.partners ? s.partnersLeft : s.watchersLeft;
    const cross = iconButton(t.close, ICONS.close, decline);
    fill(sign, h("span", {}, text), button(s.letFollow, allow, { class: "" }), cross);
    banner.append(sign);
  }
  tell();
}

/** The owner has come back to the game that they left. @param {PlayPage} page */
export const comeBack = ({ game }) => api.delete(`/games/${game.id}/next`).catch(() => {});

/** At the game that was left. @param {PlayPage} page */
export function showMovedOn(page) {
  const { game, banner, signal } = page;
  const sign = banner.appendChild(h("p", { class: "signpost", role: "status" }));
  async function follow() {
    try {
      const { id } = await api.post(`/games/${game.id}/follow`);
      if (!signal.aborted) navigate(`/g/${id}`);
    } catch (error) {
      if (!failedWith(error, "forbidden")) throw error;
      toast(s.cannotFollow);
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
    const text = isOwner ? s.youMovedOn : s.movedOn(spokenName({ player: game.info.owner }));
    fill(
      sign,
      h("span", {}, text),
      (movedOn.can_follow || isOwner) && button(s.follow, follow, { class: "" }),
    );
  }
  game.on("message", ({ type }) => type === "presence" && update());
  game.on("applied", ({ own }) => {
    if (own && game.you.role === "owner" && game.presence?.moved_on) comeBack(page);
  });
  update();
}
