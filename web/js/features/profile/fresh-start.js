// Starting one suit count's statistics afresh.

import { api } from "../../api/http.js";
import { commonWords } from "../../i18n/common.js";
import { menuWords } from "../../i18n/menus.js";
import { asPlayer, requireStill } from "../../player/session.js";
import { settings } from "../../player/settings.js";
import { choice, openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { suitChoices } from "../../ui/settings-dialog.js";
import { freshWords } from "./fresh-words.js";
import { redraw } from "./redraw.js";

/** @param {import("../../api/protocol.js").Player} me */
function showFreshStart(me) {
  let { suits } = settings;
  async function reset() {
    await requireStill(me);
    await asPlayer(() => api.delete("/me/stats", { query: { suits } }));
    redraw(freshWords.done(suits));
  }
  const cancel = button(commonWords.cancel, () => dialog.close());
  cancel.autofocus = true;
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(freshWords.title, [
    choice(menuWords.suits, suitChoices(), suits, (chosen) => (suits = chosen)),
    h("p", {}, freshWords.note),
    h(
      "div",
      { class: "actions" },
      cancel,
      button(freshWords.reset, reset, { class: "button danger" }),
    ),
  ]);
}

/** @param {import("../../api/protocol.js").Player} me */
export const freshStartButton = (me) =>
  button(freshWords.offer, () => showFreshStart(me), { class: "link" });
