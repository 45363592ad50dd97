// The ways from the table to other people: all of them at a glance, and the links to this game.

import { c } from "../../i18n/crowd.js";
import { s } from "../../i18n/sharing.js";
import { errorText } from "../../i18n/errors.js";
import { w } from "../../i18n/together.js";
import { api } from "../../net/api.js";
import { recall, remember } from "../../state/settings.js";
import { openDialog, toggle } from "../../ui/dialog.js";
import { button, h, ICONS, lazy, navigate, toast } from "../../ui/dom.js";
import { GLYPHS } from "../together/icons.js";
import { linkToPass, publicLink } from "../together/links.js";
import { invitationStatus } from "./invitation.js";

/** @typedef {import("../../state/live-game.js").LiveGame} LiveGame */

const RECHECK_MS = 2000;

/** @param {import("../play/index.js").PlayPage} page */
export function showTogether({ game }) {
  /** @param {string} title @param {string} note @param {string} icon @param {() => unknown} run */
  function way(title, note, icon, run) {
    const element = button(title, run, { icon, class: "way" });
    element.append(h("small", {}, note));
    return element;
  }
  /** @param {"friends" | "computer"} against */
  const race = (against) => async () =>
    (await lazy(() => import("../race/options.js"))).showNewRace(against);
  const { you, info, canAct } = game;
  const canShare = you.role === "owner" && canAct && !info.race_id && !info.ranked;
  const ways = [
    way(w.raceFriends, w.raceFriendsNote, GLYPHS.flag, race("friends")),
    way(w.raceComputer, w.raceComputerNote, GLYPHS.robot, race("computer")),
    way(w.daily, w.dailyNote, GLYPHS.calendar, () => navigate("/daily")),
    way(w.live, w.liveNote, GLYPHS.onAir, () => navigate("/live")),
    canShare && way(w.shareBoard, w.shareBoardNote, GLYPHS.invite, () => showInvitation(game)),
    way(c.watchTitle, w.watchNote, ICONS.eye, () => showWatchLink(game)),
    way(w.me, w.meNote, GLYPHS.person, () => navigate("/me")),
  ];
  openDialog(w.together, [h("div", { class: "ways" }, ...ways)], { class: "wide" });
}

/** @param {LiveGame} game */
export function showWatchLink(game) {
  let switched = false;
  const { you, info } = game;
  const listing = toggle(c.listGame, info.listed, async (listed) => {
    switched = true;
    try {
      game.info = (await api.patch(`/games/${game.id}`, { listed })).game;
    } catch (error) {
      toast(errorText(error));
    }
    showListing();
  });
  function showListing() {
    const input = listing.querySelector("input");
    if (input) input.checked = game.info.listed;
  }
  const canList = you.role === "owner" && game.canAct && !info.race_id;
  // Another device may have moved the switch.
  if (canList)
    api.get(`/games/${game.id}`).then(
      (snapshot) => switched || ((game.info = snapshot.game), showListing()),
      () => {},
    );
  const secret = info.ranked && !you.can_reveal && game.isPlayer;
  openDialog(c.watchTitle, [
    linkToPass(publicLink(`/g/${game.id}`), secret ? c.watchNoteDaily : c.watchNote),
    canList && listing,
  ]);
}

/** The owner's link for partners. @param {LiveGame} game */
export async function showInvitation(game) {
  // The server keeps only a hash, so this browser keeps the code.
  const key = `invitation.${game.id}`;
  const path = `/games/${game.id}/invitation`;
  /** @param {string} code */
  const isWithdrawn = async (code) => (await invitationStatus(game, code)) === "withdrawn";
  const kept = recall(key);
  const code = kept && !(await isWithdrawn(kept)) ? kept : (await api.post(path)).code;
  remember(key, code);
  let withdrawing = false;
  async function withdraw() {
    withdrawing = true;
    await api.delete(path).finally(() => (withdrawing = false));
    remember(key, null);
    dialog.close();
    toast(c.withdrawn);
  }
  const dialog = openDialog(w.shareBoard, [
    linkToPass(publicLink(`/g/${game.id}`, `invite=${code}`), c.inviteNote),
    h("p", { class: "soft" }, c.sharedNote),
    button(c.withdraw, withdraw, { class: "button danger" }),
  ]);
  // Another device may withdraw the link while it is on show here.
  const timer = setInterval(async () => {
    if (document.hidden || !(await isWithdrawn(code).catch(() => false))) return;
    if (withdrawing || !dialog.open) return;
    dialog.close();
    toast(s.withdrawnElsewhere);
  }, RECHECK_MS);
  dialog.addEventListener("close", () => clearInterval(timer));
}
