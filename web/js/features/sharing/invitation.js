// Opening an invitation to a board: whether it still holds, and accepting it now or later.

import { api, failedWith } from "../../api/http.js";
import { currentPath, siteUrl } from "../../api/site.js";
import { whoAmI } from "../../player/session.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h } from "../../ui/dom.js";
import { nameForm } from "../../ui/name-form.js";
import { spokenName } from "../../ui/people.js";
import { sharingWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").InvitationCheck["status"]} Status */

/** @param {{id: string}} game @param {string} code @returns {Promise<Status>} */
export const invitationStatus = ({ id }, code) =>
  api.post("/games/{game_id}/invitation/check", { path: { game_id: id }, body: { code } }).then(
    ({ status }) => status,
    (error) => (failedWith(error, "invalid") ? "withdrawn" : Promise.reject(error)),
  );

const forgetInvitation = () =>
  history.replaceState(history.state, "", siteUrl(currentPath()) + location.search);

/** @param {import("../../app/play/page.js").PlayPage} page */
export function answerInvitation({ game, banner, signal }) {
  const code = new URLSearchParams(location.hash.slice(1)).get("invite") ?? "";
  if (!code) return;
  if (game.isPlayer) return forgetInvitation();
  const sign = banner.appendChild(h("p", { class: "signpost", role: "status" }));
  const accept = button(sharingWords.join, ask, { class: "" });
  game.on("change", () => game.isPlayer && sign.remove());

  /** @param {Status} status */
  function show(status) {
    if (status === "open") fill(sign, h("span", {}, sharingWords.stillInvited), accept);
    // A seat may come free, so a full board is worth another try.
    else if (status === "board_full") fill(sign, h("span", {}, sharingWords.boardFull), accept);
    else {
      fill(
        sign,
        h(
          "span",
          {},
          status === "game_over" ? sharingWords.invitedTooLate : sharingWords.deadInvitation,
        ),
      );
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
        game.adopt(
          await api.post("/games/{game_id}/join", { path: { game_id: game.id }, body: { code } }),
        );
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
    const dialog = openDialog(sharingWords.invitedTitle, [
      h("p", { class: "sentence" }, sharingWords.invited(spokenName({ player: game.info.owner }))),
      nameForm(me, sharingWords.join, join),
      button(sharingWords.justWatch, () => dialog.close()),
    ]);
  }
  // With no answer, the button asks again.
  ask().catch(() => signal.aborted || show("open"));
}
