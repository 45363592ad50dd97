// Opening an invitation to a board: whether it still holds, and accepting it now or later.

import { c } from "../../i18n/crowd.js";
import { s } from "../../i18n/sharing.js";
import { api, failedWith } from "../../net/api.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h } from "../../ui/dom.js";
import { nameForm, whoAmI } from "../together/identity.js";
import { spokenName } from "../together/people.js";

/** @typedef {import("../../net/protocol.js").InvitationCheck["status"]} Status */

/** @param {{id: string}} game @param {string} code @returns {Promise<Status>} */
export const invitationStatus = ({ id }, code) =>
  api.post(`/games/${id}/invitation/check`, { code }).then(
    ({ status }) => status,
    (error) => (failedWith(error, "invalid") ? "withdrawn" : Promise.reject(error)),
  );

const forgetInvitation = () =>
  history.replaceState(history.state, "", location.pathname + location.search);

/** @param {import("../play/index.js").PlayPage} page */
export function answerInvitation({ game, banner, signal }) {
  const code = new URLSearchParams(location.hash.slice(1)).get("invite") ?? "";
  if (!code) return;
  if (game.isPlayer) return forgetInvitation();
  const sign = banner.appendChild(h("p", { class: "signpost", role: "status" }));
  const accept = button(c.join, ask, { class: "" });
  game.on("change", () => game.isPlayer && sign.remove());

  /** @param {Status} status */
  function show(status) {
    if (status === "open") fill(sign, h("span", {}, s.stillInvited), accept);
    // A seat may come free, so a full board is worth another try.
    else if (status === "board_full") fill(sign, h("span", {}, s.boardFull), accept);
    else {
      fill(sign, h("span", {}, status === "game_over" ? s.invitedTooLate : c.deadInvitation));
      forgetInvitation();
    }
  }

  async function ask() {
    const [status, me] = await Promise.all([invitationStatus(game, code), whoAmI()]);
    if (signal.aborted) return;
    show(status);
    if (status !== "open") return;
    async function join() {
      try {
        game.adopt(await api.post(`/games/${game.id}/join`, { code }));
        // The socket may have been opened before there was a session.
        game.resync();
        forgetInvitation();
      } catch (error) {
        if (failedWith(error, "forbidden")) show("withdrawn");
        else if (failedWith(error, "game_over")) show("game_over");
        else if (failedWith(error, "board_full")) show("board_full");
        else throw error;
      }
      dialog.close();
    }
    const dialog = openDialog(c.invitedTitle, [
      h("p", { class: "sentence" }, c.invited(spokenName({ player: game.info.owner }))),
      nameForm(me, c.join, join),
      button(c.justWatch, () => dialog.close()),
    ]);
  }
  // With no answer, the button asks again.
  ask().catch(() => signal.aborted || show("open"));
}
