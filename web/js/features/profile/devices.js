// The devices that play as this player: linking another, listing them, and signing them out.

import { api } from "../../api/http.js";
import { absoluteUrl } from "../../api/site.js";
import { formatDate, formatDuration } from "../../i18n/language.js";
import { asPlayer } from "../../player/session.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, toast } from "../../ui/dom.js";
import { linkToPass } from "../../ui/links.js";
import { loadStyles } from "../../ui/loading.js";
import { everyMoment, mainButton, setText } from "../../ui/parts.js";
import { deviceWords } from "./device-words.js";
import { profileWords } from "./words.js";

loadStyles("devices.css", import.meta.url);

const CHECK_LINK_MS = 2000;

export async function showTransfer() {
  // This device's clock may be wrong, so the time left is taken from the server's.
  const { code, expires_at, now } = await asPlayer(() => api.post("/me/transfers"));
  const endsAt = Date.now() + expires_at - now;
  const validity = h("span", { role: "timer" });
  const body = h(
    "div",
    { class: "stack" },
    linkToPass(absoluteUrl(`/transfer#${code}`), profileWords.transferNote),
    h("p", { class: "soft" }, profileWords.transferWarning, " ", validity),
  );
  const counting = new AbortController();
  openDialog(profileWords.transfer, [body]).addEventListener("close", () => counting.abort());

  /** @param {string} why */
  function withdraw(why) {
    if (counting.signal.aborted) return;
    counting.abort();
    fill(body, h("p", { role: "alert" }, why), mainButton(profileWords.renew, showTransfer));
  }
  async function checkLink() {
    if (counting.signal.aborted) return;
    const preview = await api
      .post("/sessions/preview", { body: { transfer: code } })
      .catch(() => null);
    if (!preview || preview.player) setTimeout(checkLink, CHECK_LINK_MS);
    else withdraw(Date.now() < endsAt - CHECK_LINK_MS ? profileWords.spent : profileWords.expired);
  }
  setTimeout(checkLink, CHECK_LINK_MS);
  everyMoment(() => {
    setText(validity, profileWords.worksFor(formatDuration(endsAt - Date.now())));
    if (Date.now() >= endsAt) withdraw(profileWords.expired);
  }, counting.signal);
}

/** @param {import("../../api/protocol.js").Device} device */
function deviceRow({ name, current, seen_at }) {
  const seen = deviceWords.lastSeen(formatDate(new Date(seen_at), { dateStyle: "medium" }));
  const note = h("small", { class: "soft" }, current ? deviceWords.thisDevice : seen);
  return h("li", {}, h("b", {}, name ?? deviceWords.unknownDevice), note);
}

export async function showDevices() {
  const { items, total, has_recovery_key } = await asPlayer(() => api.get("/me/devices"));
  async function signOutOthers() {
    await asPlayer(() => api.delete("/me/devices"));
    await showDevices();
    toast(deviceWords.signedOut);
  }
  openDialog(deviceWords.devices, [
    h("ul", { class: "devices" }, ...items.map(deviceRow)),
    total > items.length && h("p", { class: "soft" }, deviceWords.more(total - items.length)),
    total > 1
      ? button(deviceWords.signOut, signOutOthers, { class: "button danger" })
      : h("p", {}, deviceWords.alone),
    has_recovery_key && h("p", { class: "soft" }, deviceWords.keyStillWorks),
  ]);
}
