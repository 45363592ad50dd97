// The foot of the profile: the player's name, devices and data.

import { features } from "../../app/features.js";
import { recall } from "../../player/settings.js";
import { h, navigate, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { menuGroup } from "../../ui/menu-items.js";
import { nameForm } from "../../ui/name-form.js";
import { section } from "../../ui/parts.js";
import { deviceWords } from "./device-words.js";
import { showDevices, showTransfer } from "./devices.js";
import { confirmDeleting, confirmSigningOut } from "./leaving.js";
import { KEY_PATH, showRecoveryKey } from "./recovery-key.js";
import { redraw } from "./redraw.js";
import { profileWords } from "./words.js";

/** @param {import("../../api/protocol.js").Player | null} me */
export function accountSection(me) {
  const onSaved = () => (me ? toast(profileWords.saved) : redraw(profileWords.saved));
  const tools = menuGroup([
    me && { label: profileWords.transfer, icon: ICONS.device, run: showTransfer },
    me && { label: deviceWords.key, icon: ICONS.key, run: showRecoveryKey },
    me && { label: deviceWords.devices, icon: ICONS.devices, run: () => showDevices(me) },
    { label: deviceWords.useKey, icon: ICONS.signIn, run: () => navigate(KEY_PATH) },
    // Whoever signed in here may have borrowed this device. Others find it under "Linked devices".
    me &&
      recall("signedIn") && {
        label: deviceWords.signOutHere,
        icon: ICONS.signOut,
        run: () => confirmSigningOut(me),
      },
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
