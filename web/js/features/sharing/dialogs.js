// The links to a game: one to watch it, and one to play on its board.

import { api } from "../../api/http.js";
import { errorText } from "../../i18n/errors.js";
import { recall, remember } from "../../player/settings.js";
import { openDialog, toggle } from "../../ui/dialog.js";
import { button, h, toast } from "../../ui/dom.js";
import { linkToPass, publicLink } from "../../ui/links.js";
import { invitationStatus } from "./invitation.js";
import { sharingLabels } from "./labels.js";
import { sharingWords } from "./words.js";

/** @typedef {import("../../game/source.js").PageGame} PageGame */

const RECHECK_MS = 2000;

/** @param {PageGame} game */
export function showWatchLink(game) {
  let switched = false;
  const { you, info } = game;
  const listing = toggle(sharingWords.listGame, info.listed, async (listed) => {
    switched = true;
    try {
      game.info = (
        await api.patch("/games/{game_id}", { path: { game_id: game.id }, body: { listed } })
      ).game;
    } catch (error) {
      toast(errorText(error));
    }
    showListing();
  });
  function showListing() {
    const input = listing.querySelector("input");
    if (input) input.checked = game.info.listed;
  }
  const canList = you.can_list && game.canAct;
  // Another device may have moved the switch.
  if (canList)
    api.get("/games/{game_id}", { path: { game_id: game.id } }).then(
      (snapshot) => switched || ((game.info = snapshot.game), showListing()),
      () => {},
    );
  const secret = info.ranked && !you.can_reveal && game.isPlayer;
  openDialog(sharingLabels.watchTitle, [
    linkToPass(
      publicLink(`/g/${game.id}`),
      secret ? sharingWords.watchNoteDaily : sharingWords.watchNote,
    ),
    canList && listing,
  ]);
}

/** The owner's link for partners. @param {PageGame} game */
export async function showInvitation(game) {
  // The server keeps only a hash, so this browser keeps the code.
  const key = `invitation.${game.id}`;

  /** @param {string} code */
  const isWithdrawn = async (code) => (await invitationStatus(game, code)) === "withdrawn";
  const kept = recall(key);
  const code =
    kept && !(await isWithdrawn(kept))
      ? kept
      : (await api.post("/games/{game_id}/invitation", { path: { game_id: game.id } })).code;
  remember(key, code);
  let withdrawing = false;
  async function withdraw() {
    withdrawing = true;
    await api
      .delete("/games/{game_id}/invitation", { path: { game_id: game.id } })
      .finally(() => (withdrawing = false));
    remember(key, null);
    dialog.close();
    toast(sharingWords.withdrawn);
  }
  const dialog = openDialog(sharingLabels.shareBoard, [
    linkToPass(publicLink(`/g/${game.id}`, `invite=${code}`), sharingWords.inviteNote),
    h("p", { class: "soft" }, sharingWords.sharedNote),
    button(sharingWords.withdraw, withdraw, { class: "button danger" }),
  ]);
  // Another device may withdraw the link while it is on show here.
  const timer = setInterval(async () => {
    if (document.hidden || !(await isWithdrawn(code).catch(() => false))) return;
    if (withdrawing || !dialog.open) return;
    dialog.close();
    toast(sharingWords.withdrawnElsewhere);
  }, RECHECK_MS);
  dialog.addEventListener("close", () => clearInterval(timer));
}
