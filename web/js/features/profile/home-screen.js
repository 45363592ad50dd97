// Before iOS 17.2, an app on the home screen gets none of Safari's cookies, and so a new player.

import { api } from "../../api/http.js";
import { remember } from "../../player/settings.js";
import { h, iconButton } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { pageLink } from "../../ui/parts.js";
import { tableWords } from "../../i18n/table.js";
import { deviceWords } from "./device-words.js";
import { KEY_PATH } from "./recovery-key.js";

/** Until the player has played here, or has closed the offer. @param {import("../../app/play/page.js").PlayPage} page */
export async function offerSignIn({ banner, signal }) {
  const { items } = await api.get("/me/games", { query: { played: true, limit: 1 } });
  const settle = () => remember("signInOffered", true);
  if (items.length) return settle();
  if (signal.aborted) return;
  /** @type {HTMLElement} */
  const offer = h(
    "p",
    { class: "signpost", role: "status" },
    h("span", {}, deviceWords.playedBefore),
    pageLink(KEY_PATH, {}, deviceWords.signIn),
    iconButton(tableWords.close, ICONS.close, () => (settle(), offer.remove())),
  );
  banner.append(offer);
}
