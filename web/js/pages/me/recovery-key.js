// Making a recovery key, and offering it to copy, save or scan.

import { k } from "../../i18n/devices.js";
import { api } from "../../net/api.js";
import { asPlayer } from "../../state/session.js";
import { copyFrom, openDialog } from "../../ui/dialog.js";
import { h, loadStyles, toast } from "../../ui/dom.js";
import { qrCode } from "../together/links.js";
import { mainButton } from "../together/parts.js";

loadStyles("devices.css");

/** The page that takes a key. One may follow, to fill its field. */
export const KEY_PATH = "/transfer#key=";

export async function showRecoveryKey() {
  /** @type {import("../../net/protocol.js").Devices} */
  const { has_recovery_key: hasOne } = await asPlayer(() => api.get("/me/devices"));
  openDialog(k.key, [
    h("p", {}, k.keyNote),
    hasOne && h("p", { class: "caution sentence" }, k.hasKey),
    mainButton(hasOne ? k.replaceKey : k.makeKey, makeKey),
  ]);
}

async function makeKey() {
  /** @type {import("../../net/protocol.js").RecoveryKey} */
  const { key } = await asPlayer(() => api.post("/me/recovery"));
  const address = location.origin + KEY_PATH;
  const field = h("textarea", { readonly: true, rows: 2, "aria-label": k.key }, key);
  const file = URL.createObjectURL(new Blob([`${k.fileNote}\n${address}\n\n${key}\n`]));
  const copy = mainButton(k.copy, async () => (await copyFrom(field)) && toast(k.copied));
  const save = h("a", { class: "button", href: file, download: "spider-key.txt" }, k.saveFile);
  const body = h(
    "div",
    { class: "recovery-key" },
    h("p", {}, k.scanKey),
    field,
    h("div", { class: "actions" }, copy, save),
    qrCode(address + key),
    h("p", { class: "soft" }, k.keyWarning),
  );
  openDialog(k.key, [body]).addEventListener("close", () => URL.revokeObjectURL(file));
}
