// Watchers and partners at a table. This much loads with every page, so it only decides what else
// is needed, and when.

import { untilSent } from "../../game/device.js";
import { recall, remember } from "../../player/settings.js";
import { ICONS } from "../../ui/icons.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { sharingLabels } from "./labels.js";

/** @typedef {import("../../app/play/page.js").PlayPage} PlayPage */

const dialogs = () => lazy(() => import("./dialogs.js"));

/** Notes an owner's company, so that it hears when they open another game. @param {PlayPage} page */
function keepCompany(page) {
  const { game, signal } = page;
  if (!game.you.can_list || !game.canAct) return;
  const load = () => keepLoading(() => lazy(() => import("./next-game.js")), signal);
  /** @returns {import("./next-game.js").Hosted | null} */
  const hosted = () => recall("hosted", "sessionStorage");
  const before = hosted();
  if (before?.from === game.id || (before?.id === game.id && before.next)) {
    remember("hosted", { id: before.id, partners: before.partners }, "sessionStorage");
    load().then((module) => module?.comeBack(page));
  }
  if (before && before.id !== game.id)
    load().then((module) => module?.leaveCompany(page, { ...before, from: undefined }));
  let wasWatched = false;
  function note() {
    const partners = (game.presence?.players.length ?? 0) > 1;
    const watchers = !!game.presence?.watchers;
    wasWatched ||= watchers;
    const from = hosted()?.id === game.id ? hosted()?.from : undefined;
    // Those who were let to follow may still be on their way.
    const deserted = !partners && !watchers && (wasWatched || !from);
    if (partners || wasWatched || game.info.listed)
      remember("hosted", { id: game.id, partners, from, deserted }, "sessionStorage");
  }
  game.on("message", ({ type }) => type === "presence" && note());
  signal.addEventListener("abort", note);
  // Company may have arrived before this code did.
  if (game.presence) note();
}

/** Loads the code for company once there is some. @param {PlayPage} page */
function awaitCompany(page) {
  const { game, signal } = page;
  /** What was said while the code that shows it was on its way. @type {import("../../ui/crowd.js").Message[]} */
  const missed = [];
  const waiting = new AbortController();
  let loading = false;
  function meetCompany() {
    if (loading) return;
    loading = true;
    lazy(() => import("./company.js")).then(
      ({ attachCompany }) => (waiting.abort(), signal.aborted || attachCompany(page, missed)),
      () => (loading = false),
    );
  }
  const hasCompany = () => !game.isPlayer || game.state.shared || game.presence?.watchers;
  game.on(
    "message",
    (message) => {
      if (message.type === "reaction" || message.type === "suggestion") missed.push(message);
      if (hasCompany() || missed.length) meetCompany();
    },
    waiting.signal,
  );
  if (hasCompany()) meetCompany();
}

/** @type {import("../../app/features.js").Feature} */
export default {
  attach(page) {
    const { game } = page;
    const invite = async () => (await untilSent(game.id), (await dialogs()).showInvitation(game));
    const letWatch = async () => (await untilSent(game.id), (await dialogs()).showWatchLink(game));
    page.together.push(() => [
      game.you.can_invite &&
        game.canAct && {
          label: sharingLabels.shareBoard,
          note: sharingLabels.shareBoardNote,
          icon: ICONS.invite,
          run: invite,
        },
      {
        label: sharingLabels.watchTitle,
        note: sharingLabels.watchNote,
        icon: ICONS.eye,
        run: letWatch,
      },
    ]);
    keepCompany(page);
    awaitCompany(page);
  },
};
