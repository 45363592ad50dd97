// Asks what to do with the unsent games of somebody who played in this browser before.

import { forget } from "../../game/device.js";
import { takeOver } from "../../game/sync.js";
import { offlineWords } from "../../i18n/offline.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";

let asked = false;

/**
 * Closing the dialog leaves them on the device, for their own player's return.
 * @param {import("../../game/copy.js").Copy[]} copies
 * @param {import("../../api/protocol.js").Player} me
 */
export function askAboutGames(copies, me) {
  if (asked || document.querySelector("dialog[open]")) return;
  asked = true;
  const names = [...new Set(copies.map(({ info }) => info.owner.name))].join(", ");
  /** @param {(copy: import("../../game/copy.js").Copy) => unknown} settle */
  const withEach = (settle) => () => {
    for (const copy of copies) settle(copy);
    dialog.close();
  };
  const dialog = openDialog(offlineWords.leftTitle, [
    h("p", {}, offlineWords.left(copies.length, names)),
    h(
      "div",
      { class: "stack" },
      button(
        offlineWords.takeOver,
        withEach((copy) => takeOver(copy, me)),
        { class: "button primary" },
      ),
      button(offlineWords.later, () => dialog.close()),
      button(offlineWords.discard, withEach(forget), { class: "button danger" }),
    ),
  ]);
}
