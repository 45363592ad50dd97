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
import { confirmSigningOut } from "./leaving.js";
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

/** @param {import("../../api/protocol.js").Device} device @param {() => unknown} signOut */
function deviceRow({ name, current, seen_at }, signOut) {
  const title = name ?? deviceWords.unknownDevice;
  const seen = deviceWords.lastSeen(formatDate(new Date(seen_at), { dateStyle: "medium" }));
  const note = current ? deviceWords.thisDevice : seen;
  const leave = button(deviceWords.signOut, signOut, { class: "link" });
  leave.ariaLabel = deviceWords.signOutOf(current ? note : title);
  return h("li", {}, h("b", {}, title), h("small", { class: "soft" }, note), leave);
}

/** @param {import("../../api/protocol.js").Player} me */
export async function showDevices(me) {
  const { items, total, has_recovery_key } = await asPlayer(() => api.get("/me/devices"));
  /** @param {() => Promise<unknown>} request @param {string} news */
  async function signOut(request, news) {
    await asPlayer(request);
    await showDevices(me);
    toast(news);
  }
  const rows = items.map((device) => {
    const request = () => api.delete("/me/devices/{device_id}", { path: { device_id: device.id } });
    return deviceRow(device, () =>
      device.current ? confirmSigningOut(me) : signOut(request, deviceWords.oneSignedOut),
    );
  });
  const signOutOthers = () => signOut(() => api.delete("/me/devices"), deviceWords.signedOut);
  openDialog(deviceWords.devices, [
    h("ul", { class: "devices" }, ...rows),
    total > items.length && h("p", { class: "soft" }, deviceWords.more(total - items.length)),
    total > 1
      ? button(deviceWords.signOutOthers, signOutOthers, { class: "button danger" })
      : h("p", {}, deviceWords.alone),
    has_recovery_key && h("p", { class: "soft" }, deviceWords.keyStillWorks),
  ]);
}
