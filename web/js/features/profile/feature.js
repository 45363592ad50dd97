// The player's name, history and devices.

import { translationsLoaded } from "../../i18n/language.js";
import { recall } from "../../player/settings.js";
import { h } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { profileLabels } from "./labels.js";

/** @param {string | null} playerId */
function keyReminder(playerId) {
  if (!playerId || recall("keyReminded") === playerId) return null;
  const place = h("p", { class: "soft", hidden: true });
  // It is tried again at the next win. Not `lazy`, which might reload the page under the notice.
  import("./key-reminder.js")
    .then((module) => translationsLoaded().then(() => module.remindOfKey(place, playerId)))
    .catch(() => {});
  return place;
}

/** @param {import("../../app/play/page.js").PlayPage} page */
function offerSignInOnHomeScreen(page) {
  // Only iOS has this property.
  const isOnHomeScreen = "standalone" in navigator && navigator.standalone;
  if (!isOnHomeScreen || !page.game.isPlayer || recall("signInOffered") || recall("signedIn"))
    return;
  import("./home-screen.js")
    .then((module) => translationsLoaded().then(() => module.offerSignIn(page)))
    .catch(() => {});
}

/** @type {import("../../app/features.js").Feature} */
export default {
  tab: () => ({
    name: "me",
    label: profileLabels.tab,
    title: profileLabels.title,
    icon: ICONS.person,
    path: "/me",
  }),
  attach(page) {
    const { game, winNotice } = page;
    offerSignInOnHomeScreen(page);
    winNotice.push(() => keyReminder(game.you.player_id));
  },
};
