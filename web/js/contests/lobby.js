// The parts of a waiting room.

import { commonWords } from "../i18n/common.js";
import { openDialog } from "../ui/dialog.js";
import { button } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { linkToPass, publicLink } from "../ui/links.js";
import { nameForm } from "../ui/name-form.js";
import { section } from "../ui/parts.js";
import { contestWords } from "./words.js";

/** @param {import("./live.js").LiveContest<any>} live */
export function showRename(live) {
  const form = nameForm(live.me, contestWords.save, (me) => (live.signIn(me), dialog.close()));
  form.querySelector("input")?.setAttribute("autofocus", "");
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(contestWords.rename, [form]);
}

/** For standings, whose rows have no room for a pencil. @param {import("./live.js").LiveContest<any>} live */
export const renameLink = (live) =>
  button(contestWords.rename, () => showRename(live), { class: "link rename", icon: ICONS.pencil });

/**
 * A phone keeps the QR code behind a button, which leaves room to see who has come.
 * @param {string} title
 * @param {string} path
 */
export function invitation(title, path) {
  const link = () => linkToPass(publicLink(path), contestWords.inviteNote);
  const showCode = () => openDialog(title, [link()]);
  const panel = section(
    title,
    button(commonWords.showQr, showCode, { class: "link", icon: ICONS.qr }),
    link(),
  );
  panel.classList.add("invitation");
  panel.querySelector("[autofocus]")?.removeAttribute("autofocus");
  return panel;
}
