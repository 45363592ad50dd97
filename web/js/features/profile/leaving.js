// Leaving this browser with nothing behind: by signing out, or by deleting one's data.

import { api } from "../../api/http.js";
import { sendAll, wipeDevice } from "../../game/device.js";
import { commonWords } from "../../i18n/common.js";
import { asPlayer, changePlayer, requireStill } from "../../player/session.js";
import { forgetAll } from "../../player/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, toast } from "../../ui/dom.js";
import { confirmFirst, mainButton } from "../../ui/parts.js";
import { deviceWords } from "./device-words.js";
import { showRecoveryKey } from "./recovery-key.js";
import { redraw } from "./redraw.js";
import { profileWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Player} Player */

/** @param {Player} me @param {string} news */
async function leaveNoTrace(me, news) {
  await wipeDevice(me.id);
  changePlayer(null);
  forgetAll();
  redraw(news);
}

/** @param {Player} me */
export function confirmDeleting(me) {
  const { removeTitle, removeNote, removeForGood, removed } = profileWords;
  confirmFirst(removeTitle, removeNote, removeForGood, async () => {
    await requireStill(me);
    await asPlayer(() => api.delete("/me"));
    await leaveNoTrace(me, removed);
  });
}

/** Nobody is signed out of a profile that they could not come back to. @param {Player} me */
export async function confirmSigningOut(me) {
  await requireStill(me);
  const { items, total, has_recovery_key } = await asPlayer(() => api.get("/me/devices"));
  const { signOutHere, signOutNote, signOut, noWayBack, getKey } = deviceWords;
  if (!has_recovery_key && total < 2) {
    const cancel = button(commonWords.cancel, () => dialog.close());
    /** @type {HTMLDialogElement} */
    const dialog = openDialog(signOutHere, [
      h("p", {}, noWayBack),
      h("div", { class: "actions" }, cancel, mainButton(getKey, showRecoveryKey)),
    ]);
    return;
  }
  const device_id = items.find(({ current }) => current)?.id ?? "";
  confirmFirst(signOutHere, signOutNote, signOut, async () => {
    // Its dialog is about to close, and would take the message along.
    if (!(await sendAll())) return void setTimeout(toast, 0, deviceWords.notSent);
    await requireStill(me);
    await asPlayer(() => api.delete("/me/devices/{device_id}", { path: { device_id } }));
    await leaveNoTrace(me, deviceWords.signedOutHere);
  });
}
