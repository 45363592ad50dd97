// The foot of the profile: the player's name, devices and data.

import { api } from "../../api/http.js";
import { features } from "../../app/features.js";
import { asPlayer, changePlayer, requireStill } from "../../player/session.js";
import { h, navigate, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { menuGroup } from "../../ui/menu-items.js";
import { nameForm } from "../../ui/name-form.js";
import { confirmFirst, section } from "../../ui/parts.js";
import { deviceWords } from "./device-words.js";
import { showDevices, showTransfer } from "./devices.js";
import { KEY_PATH, showRecoveryKey } from "./recovery-key.js";
import { profileWords } from "./words.js";

/** Draws the page anew, for another player or for none. @param {string} news what has happened */
export const redraw = (news) => navigate("/me", { replace: true, state: { news } });

/** @param {import("../../api/protocol.js").Player} me */
function confirmDeleting(me) {
  confirmFirst(
    profileWords.removeTitle,
    profileWords.removeNote,
    profileWords.removeForGood,
    async () => {
      await requireStill(me);
      await asPlayer(() => api.delete("/me"));
      changePlayer(null);
      redraw(profileWords.removed);
    },
  );
}

/** @param {import("../../api/protocol.js").Player | null} me */
export function accountSection(me) {
  const onSaved = () => (me ? toast(profileWords.saved) : redraw(profileWords.saved));
  const tools = menuGroup([
    me && { label: profileWords.transfer, icon: ICONS.device, run: showTransfer },
    me && { label: deviceWords.key, icon: ICONS.key, run: showRecoveryKey },
    me && { label: deviceWords.devices, icon: ICONS.devices, run: showDevices },
    { label: deviceWords.useKey, icon: ICONS.signIn, run: () => navigate(KEY_PATH) },
    ...features().flatMap((feature) => feature.profileItems?.() ?? []),
    me && { label: profileWords.remove, icon: ICONS.bin, run: () => confirmDeleting(me) },
  ]);
  return section(
    profileWords.account,
    nameForm(me, profileWords.save, onSaved, "button"),
    h("p", { class: "soft" }, profileWords.nameNote),
    h("div", { class: "menu" }, tools),
  );
}
