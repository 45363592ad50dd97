// Challenges: a won deal, for friends to play whenever they like.

import { translationsLoaded } from "../../i18n/language.js";
import { api } from "../../api/http.js";
import { recall } from "../../player/settings.js";
import { button, h, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { challengeLabels } from "./labels.js";

/** @typedef {import("../../app/play/page.js").PlayPage} PlayPage */

const dialogs = () => lazy(() => import("./dialogs.js"));
const attempt = () => lazy(() => import("./attempt.js"));
const icon = ICONS.stopwatch;
const showMine = async () => (await dialogs()).showMine();

/** @param {Pick<import("../../api/protocol.js").Snapshot, "game" | "you" | "state">} snapshot */
const isOwnSoloWin = ({ game, you, state }) =>
  game.solo && you.role === "owner" && state.status === "won";

/** If that cannot be learnt, the server says so later. @param {import("../../api/protocol.js").Snapshot} snapshot */
async function isPlayedHere({ id, game }) {
  if (game.kind === "deal") return true;
  const asked = api.get("/games/{game_id}/result", { path: { game_id: id } });
  return !(await asked.catch(() => null))?.help?.elsewhere;
}

/** @param {PlayPage} page */
function offerChallenge({ game, together, winNotice }) {
  const isWon = () => isOwnSoloWin({ game: game.info, you: game.you, state: game.confirmed });
  const run = async () => (await dialogs()).challengeWith(game.id);
  const { create, createNote, mine, mineNote } = challengeLabels;
  // Moves from a file, or from the game that this one plays on from, make no time to beat.
  let isPlayedElsewhere = false;
  winNotice.push(() => {
    if (!isWon()) return null;
    const offer = h("div", { class: "stack" }, button(create, run, { class: "link", icon }));
    if (game.info.kind === "deal") return offer;
    offer.hidden = true;
    game
      .result()
      .catch(() => null)
      .then((result) => (offer.hidden = isPlayedElsewhere = !!result?.help?.elsewhere));
    return offer;
  });
  together.push(() => [
    isWon() && !isPlayedElsewhere && { label: create, note: createNote, icon, run },
    !!game.you.player_id &&
      recall("challenger") === game.you.player_id && {
        label: mine,
        note: mineNote,
        icon: ICONS.podium,
        run: showMine,
      },
  ]);
}

/** @param {PlayPage} page @param {string} id */
function attachAttempt(page, id) {
  const { game, signal } = page;
  keepLoading(attempt, signal).then((module) => module?.attach(page, id));
  const giveUp = async () => (await attempt()).confirmGivingUp(game, id);
  page.menu.push(() => [
    game.you.can_resign && game.canAct
      ? { label: challengeLabels.giveUp, icon: ICONS.close, run: giveUp }
      : { label: challengeLabels.results, icon, run: () => navigate(`/c/${id}`) },
  ]);
  page.winNotice.push(() => {
    const notice = h("div", { class: "stack" });
    keepLoading(attempt, signal).then((module) => module?.describeWin(notice, id));
    return notice;
  });
  page.hintWarning = async (proceed) => (await attempt()).confirmHint(page, proceed);
}

/** @type {import("../../app/features.js").Feature} */
export default {
  attach(page) {
    const id = page.game.info.challenge_id;
    if (id) attachAttempt(page, id);
    offerChallenge(page);
  },
  onEveryPage(root, signal) {
    // Only somebody who has left an attempt loads this. Not `lazy`, since it is not worth a reload.
    if (!recall("attempt.challenge")) return;
    import("../../contests/attempts.js")
      .then((module) =>
        translationsLoaded().then(() => module.remindOfAttempt(root, "challenge", signal)),
      )
      .catch(() => {});
  },
  profileItems: () => [{ label: challengeLabels.mine, icon, run: showMine }],
  replaySharing: async (snapshot) =>
    isOwnSoloWin(snapshot) &&
    (await isPlayedHere(snapshot)) &&
    button(challengeLabels.create, async () => (await dialogs()).challengeWith(snapshot.id), {
      icon,
    }),
};
