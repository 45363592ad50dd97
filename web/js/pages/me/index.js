// The profile, `/me`: the player's name, history and data.

import { formatDuration } from "../../i18n/index.js";
import { f } from "../../i18n/profile.js";
import { w } from "../../i18n/together.js";
import { api } from "../../net/api.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, lazy, loadStyles, navigate, toast } from "../../ui/dom.js";
import { GLYPHS } from "../together/icons.js";
import { changePlayer, nameForm, whoAmI } from "../together/identity.js";
import { linkToPass } from "../together/links.js";
import { confirmFirst, everyMoment, mainButton, setText } from "../together/parts.js";
import { mountShell } from "../together/shell.js";
import { historyOf } from "./history.js";

loadStyles("menus.css");
loadStyles("lists.css");

/** Draws the page anew, for another player or for none. @param {string} news what has happened */
const redraw = (news) => navigate("/me", { replace: true, state: { news } });

async function showTransfer() {
  // This device's clock may be wrong, so the time left is taken from the server's.
  /** @type {import("../../net/protocol.js").Transfer} */
  const { code, expires_at, now } = await api.post("/me/transfers");
  const endsAt = Date.now() + expires_at - now;
  const validity = h("span", { role: "timer" });
  const body = h(
    "div",
    { class: "stack" },
    linkToPass(`${location.origin}/transfer#${code}`, f.transferNote),
    h("p", { class: "soft" }, f.transferWarning, " ", validity),
  );
  const counting = new AbortController();
  openDialog(f.transfer, [body]).addEventListener("close", () => counting.abort());
  everyMoment(() => {
    setText(validity, f.worksFor(formatDuration(endsAt - Date.now())));
    if (Date.now() < endsAt) return;
    counting.abort();
    fill(body, h("p", { role: "alert" }, f.expired), mainButton(f.renew, showTransfer));
  }, counting.signal);
}

function confirmDeleting() {
  confirmFirst(f.removeTitle, f.removeNote, f.removeForGood, async () => {
    await api.delete("/me");
    changePlayer(false);
    redraw(f.removed);
  });
}

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const me = await whoAmI();
  if (signal.aborted) return;
  const { subtitle, content } = mountShell(root, "me", w.nav.me, "profile");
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
        item(f.openFile, GLYPHS.upload, openFile),
        me && item(f.remove, GLYPHS.bin, confirmDeleting),
      ),
    ),
    historyOf(me, signal),
  );
}
