// The devices that play as this player: linking another, listing them, and signing them out.

import { k } from "../../i18n/devices.js";
import { formatDate, formatDuration } from "../../i18n/index.js";
import { f } from "../../i18n/profile.js";
import { api } from "../../net/api.js";
import { asPlayer } from "../../state/session.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, loadStyles, toast } from "../../ui/dom.js";
import { linkToPass } from "../together/links.js";
import { everyMoment, mainButton, setText } from "../together/parts.js";

loadStyles("devices.css");

const CHECK_LINK_MS = 2000;

export async function showTransfer() {
  // This device's clock may be wrong, so the time left is taken from the server's.
  /** @type {import("../../net/protocol.js").Transfer} */
  const { code, expires_at, now } = await asPlayer(() => api.post("/me/transfers"));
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

  /** @param {string} why */
  function withdraw(why) {
    if (counting.signal.aborted) return;
    counting.abort();
    fill(body, h("p", { role: "alert" }, why), mainButton(f.renew, showTransfer));
  }
  async function checkLink() {
    if (counting.signal.aborted) return;
    /** @type {import("../../net/protocol.js").SignInPreview | null} */
    const preview = await api.post("/sessions/preview", { transfer: code }).catch(() => null);
    if (!preview || preview.player) setTimeout(checkLink, CHECK_LINK_MS);
    else withdraw(Date.now() < endsAt - CHECK_LINK_MS ? f.spent : f.expired);
  }
  setTimeout(checkLink, CHECK_LINK_MS);
  everyMoment(() => {
    setText(validity, f.worksFor(formatDuration(endsAt - Date.now())));
    if (Date.now() >= endsAt) withdraw(f.expired);
  }, counting.signal);
}

/** @param {import("../../net/protocol.js").Device} device */
function deviceRow({ name, current, seen_at }) {
  const seen = k.lastSeen(formatDate(new Date(seen_at), { dateStyle: "medium" }));
  const note = h("small", { class: "soft" }, current ? k.thisDevice : seen);
  return h("li", {}, h("b", {}, name ?? k.unknownDevice), note);
}

export async function showDevices() {
  /** @type {import("../../net/protocol.js").Devices} */
  const { items, total, has_recovery_key } = await asPlayer(() => api.get("/me/devices"));
  async function signOutOthers() {
    await asPlayer(() => api.delete("/me/devices"));
    await showDevices();
    toast(k.signedOut);
  }
  openDialog(k.devices, [
    h("ul", { class: "devices" }, ...items.map(deviceRow)),
    total > items.length && h("p", { class: "soft" }, k.more(total - items.length)),
    total > 1 ? button(k.signOut, signOutOthers, { class: "button danger" }) : h("p", {}, k.alone),
    has_recovery_key && h("p", { class: "soft" }, k.keyStillWorks),
  ]);
}
