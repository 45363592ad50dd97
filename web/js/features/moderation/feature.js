// Reporting a name or a result, and telling a player what a moderator has done.

import { site } from "../../api/site.js";
import { isRestricted, whoAmI } from "../../player/session.js";
import { button, h } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { lazy } from "../../ui/loading.js";
import { moderationLabels } from "./labels.js";

const isModerated = "/admin" in site.pages;
const reporting = () => lazy(() => import("./report.js"));
// Not `lazy`, which might reload the page for something that nobody pressed.
const notices = () => import("./notices.js").catch(() => null);

/** The header of the page on show, if it tells of restrictions. @type {HTMLElement | null} */
let noticeUnder = null;
let tellsOfBan = false;

async function showNotice() {
  const header = noticeUnder;
  if (!header?.isConnected) return;
  if (isRestricted()) (await notices())?.showRestrictions(header, tellsOfBan);
  else document.querySelector(".restrictions")?.remove();
}

addEventListener("renamed", () => noticeUnder?.isConnected && whoAmI().then(showNotice, () => {}));
addEventListener("moderated", async (event) =>
  (await notices())?.tell(/** @type {CustomEvent} */ (event).detail.action),
);

/** @type {import("../../app/features.js").Feature} */
export default {
  attach({ game, together }) {
    const others = () =>
      [
        ...(game.presence?.players.map(({ player }) => player) ?? []),
        ...(game.presence?.named_watchers ?? []),
      ].filter(({ id }) => id !== game.you.player_id && !game.info.computer);
    const run = async () => (await reporting()).showReporting(others());
    together.push(() => [
      isModerated &&
        (others().length > 0 || !!document.querySelector("main [data-player]")) && {
          label: moderationLabels.report,
          note: moderationLabels.reportNote,
          icon: ICONS.caution,
          run,
        },
    ]);
  },
  inShell(current, header) {
    noticeUnder = current === "admin" ? null : header;
    // A contest's page tells of a ban itself, where it refuses a seat.
    tellsOfBan = ["me", "daily"].includes(current);
    showNotice();
    if (!isModerated || ["me", "admin"].includes(current)) return;
    const run = async () => (await reporting()).showReporting();
    const link = button(moderationLabels.report, run, { class: "link" });
    header.parentElement?.append(h("p", { class: "about-others" }, link));
  },
};
