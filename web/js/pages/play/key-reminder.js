// After a few wins, the notice of a win mentions the recovery key, once.

import { api } from "../../net/api.js";
import { recall, remember } from "../../state/settings.js";
import { button, fill, h, lazy } from "../../ui/dom.js";

const WINS_WORTH_KEEPING = 3;

/** @param {HTMLElement} place @param {string} playerId */
async function remind(place, playerId) {
  /** @type {import("../../net/protocol.js").Stats} */
  const stats = await api.get("/me/stats");
  if (stats[1].won + stats[2].won + stats[4].won < WINS_WORTH_KEEPING) return;
  /** @type {import("../../net/protocol.js").Devices} */
  const { has_recovery_key } = await api.get("/me/devices");
  if (!has_recovery_key) {
    const { k } = await import("../../i18n/devices.js");
    if (!place.isConnected) return;
    const show = async () => (await lazy(() => import("../me/recovery-key.js"))).showRecoveryKey();
    fill(place, k.reminder, " ", button(k.getKey, show, { class: "link" }));
    // Below the buttons, so that none moves as it is being pressed.
    place.parentElement?.append(place);
    place.hidden = false;
  }
  remember("keyReminded", playerId);
}

/** @param {import("./index.js").PlayPage} page */
export function attach({ game, winNotice }) {
  winNotice.push(() => {
    const { player_id: id } = game.you;
    if (!id || recall("keyReminded") === id) return null;
    const place = h("p", { class: "soft", hidden: true });
    // It is tried again at the next win.
    remind(place, id).catch(() => {});
    return place;
  });
}
