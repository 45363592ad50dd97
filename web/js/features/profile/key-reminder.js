// After a few wins, the notice of a win mentions the recovery key, once.

import { api } from "../../api/http.js";
import { remember } from "../../player/settings.js";
import { button, fill } from "../../ui/dom.js";
import { lazy } from "../../ui/loading.js";
import { deviceWords } from "./device-words.js";

const WINS_WORTH_KEEPING = 3;

/** @param {HTMLElement} place @param {string} playerId */
export async function remindOfKey(place, playerId) {
  const stats = await api.get("/me/stats");
  if (stats[1].won + stats[2].won + stats[4].won < WINS_WORTH_KEEPING) return;
  const { has_recovery_key } = await api.get("/me/devices");
  if (!has_recovery_key) {
    if (!place.isConnected) return;
    const show = async () => (await lazy(() => import("./recovery-key.js"))).showRecoveryKey();
    fill(place, deviceWords.reminder, " ", button(deviceWords.getKey, show, { class: "link" }));
    // Below the buttons, so that none moves as it is being pressed.
    place.parentElement?.append(place);
    place.hidden = false;
  }
  remember("keyReminded", playerId);
}
