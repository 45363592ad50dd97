// The profile, `/me`: the player's name, history and data.

import { k } from "../../i18n/devices.js";
import { errorText } from "../../i18n/errors.js";
import { f } from "../../i18n/profile.js";
import { w } from "../../i18n/together.js";
import { api } from "../../net/api.js";
import { asPlayer, changePlayer, onPlayerGone, requireStill, whoAmI } from "../../state/session.js";
import { button, h, lazy, loadStyles, navigate, toast } from "../../ui/dom.js";
import { GLYPHS } from "../together/icons.js";
import { nameForm } from "../together/identity.js";
import { confirmFirst } from "../together/parts.js";
import { mountShell } from "../together/shell.js";
import { showDevices, showTransfer } from "./devices.js";
import { historyOf } from "./history.js";
import { KEY_PATH, showRecoveryKey } from "./recovery-key.js";

loadStyles("menus.css");
loadStyles("lists.css");

/** Draws the page anew, for another player or for none. @param {string} news what has happened */
const redraw = (news) => navigate("/me", { replace: true, state: { news } });

/** @param {import("../../net/protocol.js").Player} me */
function confirmDeleting(me) {
  confirmFirst(f.removeTitle, f.removeNote, f.removeForGood, async () => {
    await requireStill(me);
    await asPlayer(() => api.delete("/me"));
    changePlayer(null);
    redraw(f.removed);
  });
}

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const me = await whoAmI();
  if (signal.aborted) return;
  const { subtitle, content } = mountShell(root, "me", w.nav.me, "profile");
  onPlayerGone(() => redraw(errorText("unauthenticated")), signal);
  subtitle.append(f.noAccount);
  /** @param {string} label @param {string} icon @param {() => unknown} action */
  const item = (label, icon, action) => button(label, action, { icon, class: "menu-item" });
  const openFile = async () => (await lazy(() => import("../files/dialog.js"))).showFiles();
  content.append(
    h(
      "div",
      { class: "panel sheet" },
      nameForm(me, f.save, () => (me ? toast(f.saved) : redraw(f.saved)), "button"),
      h("p", { class: "soft" }, f.nameNote),
      h(
        "div",
        { class: "menu" },
        me && item(f.transfer, GLYPHS.device, showTransfer),
        me && item(k.key, GLYPHS.key, showRecoveryKey),
        me && item(k.devices, GLYPHS.devices, showDevices),
        item(k.useKey, GLYPHS.signIn, () => navigate(KEY_PATH)),
        item(f.openFile, GLYPHS.upload, openFile),
        me && item(f.remove, GLYPHS.bin, () => confirmDeleting(me)),
      ),
    ),
    historyOf(me, signal),
  );
}
