// Making a recovery key, and offering it to copy, save or scan.

import { api, failedWith } from "../../api/http.js";
import { absoluteUrl } from "../../api/site.js";
import { asPlayer } from "../../player/session.js";
import { copyFrom, openDialog } from "../../ui/dialog.js";
import { h, toast } from "../../ui/dom.js";
import { qrCode } from "../../ui/links.js";
import { loadStyles } from "../../ui/loading.js";
import { mainButton } from "../../ui/parts.js";
import { deviceWords } from "./device-words.js";

loadStyles("devices.css", import.meta.url);

/** The page that takes a key. One may follow, to fill its field. */
export const KEY_PATH = "/transfer#key=";

export async function showRecoveryKey() {
  const { has_recovery_key: hasOne } = await asPlayer(() => api.get("/me/devices"));
  const caution = h("p", { class: "caution sentence", "aria-live": "polite" }, deviceWords.hasKey);
  // With no answer, the server may have replaced the key all the same.
  const make = () =>
    makeKey().catch((error) => {
      if (failedWith(error, "offline") || failedWith(error, "unavailable"))
        caution.textContent = deviceWords.keyInDoubt;
      throw error;
    });
  openDialog(deviceWords.key, [
    h("p", {}, deviceWords.keyNote),
    hasOne && caution,
    mainButton(hasOne ? deviceWords.replaceKey : deviceWords.makeKey, make),
  ]);
}

async function makeKey() {
  const { key } = await asPlayer(() => api.post("/me/recovery"));
  const address = absoluteUrl(KEY_PATH);
  const field = h("textarea", { readonly: true, rows: 2, "aria-label": deviceWords.key }, key);
  const file = URL.createObjectURL(new Blob([`${deviceWords.fileNote}\n${address}\n\n${key}\n`]));
  const copy = mainButton(
    deviceWords.copy,
    async () => (await copyFrom(field)) && toast(deviceWords.copied),
  );
  const save = h(
    "a",
    { class: "button", href: file, download: "spider-key.txt" },
    deviceWords.saveFile,
  );
  const body = h(
    "div",
    { class: "recovery-key" },
    h("p", {}, deviceWords.scanKey),
    field,
    h("div", { class: "actions" }, copy, save),
    qrCode(address + key),
    h("p", { class: "soft" }, deviceWords.keyWarning),
  );
  openDialog(deviceWords.key, [body]).addEventListener("close", () => URL.revokeObjectURL(file));
}
