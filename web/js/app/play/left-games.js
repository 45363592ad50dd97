// Asks what to do with the unsent games of somebody who played in this browser before.

import { forget, journal, sync } from "../../game/device.js";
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
  function takeOver() {
    for (const copy of copies) {
      const [you, info] = [
        { ...copy.you, player_id: me.id },
        { ...copy.info, owner: me },
      ];
      journal.update(copy, { you, info, source: null });
      sync.check(copy);
    }
    dialog.close();
  }
  const discard = () => (forget(copies, true), dialog.close());
  const dialog = openDialog(offlineWords.leftTitle, [
    h("p", {}, offlineWords.left(copies.length, names)),
    h(
      "div",
      { class: "stack" },
      button(offlineWords.takeOver, takeOver, { class: "button primary" }),
      button(offlineWords.later, () => dialog.close()),
      button(offlineWords.discard, discard, { class: "button danger" }),
    ),
  ]);
}
