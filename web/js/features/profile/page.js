// The profile, `/me`: the player's name, history and data.

import { api, ifReachable } from "../../api/http.js";
import { features } from "../../app/features.js";
import { mountShell } from "../../app/shell.js";
import { errorText } from "../../i18n/errors.js";
import {
  asPlayer,
  changePlayer,
  knownPlayer,
  onPlayerGone,
  requireStill,
  whoAmI,
} from "../../player/session.js";
import { button, h, navigate, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { nameForm } from "../../ui/name-form.js";
import { confirmFirst } from "../../ui/parts.js";
import { deviceWords } from "./device-words.js";
import { showDevices, showTransfer } from "./devices.js";
import { historyOf } from "./history.js";
import { profileLabels } from "./labels.js";
import { progressSection } from "./progress.js";
import { KEY_PATH, showRecoveryKey } from "./recovery-key.js";
import { profileWords } from "./words.js";

loadStyles("menus.css");
loadStyles("lists.css");
loadStyles("style.css", import.meta.url);

/** Draws the page anew, for another player or for none. @param {string} news what has happened */
const redraw = (news) => navigate("/me", { replace: true, state: { news } });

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

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const known = knownPlayer();
  const named = await (known ? ifReachable(whoAmI()) : whoAmI());
  const me = named === undefined ? known : named;
  if (signal.aborted) return;
  const { subtitle, content } = mountShell(root, "me", profileLabels.tab, "profile");
  onPlayerGone(() => redraw(errorText("unauthenticated")), signal);
  subtitle.append(profileWords.noAccount);
  /** @param {string} label @param {string} icon @param {() => unknown} action */
  const item = (label, icon, action) => button(label, action, { icon, class: "menu-item" });
  const added = features().flatMap((feature) => feature.profileItems?.() ?? []);
  content.append(
    h(
      "div",
      { class: "panel sheet" },
      nameForm(
        me,
        profileWords.save,
        () => (me ? toast(profileWords.saved) : redraw(profileWords.saved)),
        "button",
      ),
      h("p", { class: "soft" }, profileWords.nameNote),
      h(
        "div",
        { class: "menu" },
        me && item(profileWords.transfer, ICONS.device, showTransfer),
        me && item(deviceWords.key, ICONS.key, showRecoveryKey),
        me && item(deviceWords.devices, ICONS.devices, showDevices),
        item(deviceWords.useKey, ICONS.signIn, () => navigate(KEY_PATH)),
        ...added.map(({ label, icon, run }) => item(label, icon, run)),
        me && item(profileWords.remove, ICONS.bin, () => confirmDeleting(me)),
      ),
    ),
    ...(me ? [progressSection(signal)] : []),
    historyOf(me, signal),
  );
}
