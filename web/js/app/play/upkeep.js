// Whenever the table has a connection: checks what the device assumed, and readies it for the next
// time without one. It also says what the player must know about their unsent games.

import { ApiError } from "../../api/http.js";
import { isOnServer, unsent } from "../../game/copy.js";
import { forgetOldCopies, importOldCopies, journal, onDeviceChange } from "../../game/device.js";
import { othersCopies, sync } from "../../game/device.js";
import { fetchResults } from "../../game/summaries.js";
import { topUpDeals } from "../../game/supply.js";
import { offlineWords } from "../../i18n/offline.js";
import { loadPlanner } from "../../planner/client.js";
import { whoAmI } from "../../player/session.js";
import { notice } from "../../table/way-out.js";
import { button, h, reopenPage, toast } from "../../ui/dom.js";
import { lazy } from "../../ui/loading.js";
import { assumed, playedElsewhere } from "./opening.js";
import { goOnWith } from "./switching.js";

/** @typedef {import("./page.js").PlayPage} PlayPage */

/** @type {WeakSet<PlayPage>} */
const toldOfBranch = new WeakSet();

/** @param {PlayPage} page */
export function attach(page) {
  const { game, signal } = page;
  let busy = false;
  /** A run has failed or the connection has broken. The socket's first opening needs no new run. */
  let isDue = false;
  async function run() {
    if (busy) return;
    [busy, isDue] = [true, false];
    await keepUp(page).catch((error) => {
      isDue = true;
      if (!(error instanceof ApiError)) reportError(error);
    });
    busy = false;
  }
  if (!game.isLocal && !assumed.player) return;
  if (assumed.missed) toast(offlineWords.missed);
  game.on("connection", (connection) => {
    isDue ||= connection === "offline" || connection === "gone";
    if (isDue && connection !== "offline") run();
  });
  addEventListener("online", run, { signal });
  run();
  warnOfUnkeptMoves(page);
  onDeviceChange(() => tellOfBranch(page), signal);
  tellOfBranch(page);
}

/** @param {PlayPage} page */
async function keepUp(page) {
  const { game, signal } = page;
  if (game.isLocal) loadPlanner();
  const me = await whoAmI();
  if (signal.aborted) return;
  if (assumed.player && assumed.player !== me?.id) return reopenPage();
  delete assumed.player;
  if (!me) return;
  await importOldCopies();
  forgetOldCopies();
  const others = othersCopies().filter(unsent);
  if (others.length) (await lazy(() => import("./left-games.js"))).askAboutGames(others, me);

  const [{ recent }] = await Promise.all([fetchResults(me), topUpDeals()]);
  if (signal.aborted) return;
  if (assumed.current !== undefined) {
    const later = playedElsewhere(recent.items, assumed.current, game.now());
    delete assumed.current;
    // Word of a branch leads to the other game already, and must stay to be read.
    if (later && later !== game.id && !toldOfBranch.has(page)) offerGame(page, later);
    else if (assumed.missed) offerGame(page, assumed.missed);
  }
  const sentAgain = await sync.checkAgainst(recent);
  if (sentAgain.length) await fetchResults(me);
}

/** @param {PlayPage} page @param {string} text @param {string} action @param {() => unknown} run */
function showNotice({ tray }, text, action, run) {
  tray.after(notice(text, [button(action, run)]));
}

/** The table changes by itself only while the player has not touched it. @param {PlayPage} page @param {string} id */
function offerGame(page, id) {
  const [offer, remark] =
    id === assumed.missed
      ? [offlineWords.missedIsBack, offlineWords.resumed]
      : [offlineWords.laterGame, offlineWords.continued];
  if (assumed.touched) showNotice(page, offer, offlineWords.openIt, () => goOnWith(id));
  else goOnWith(id, remark);
}

/** @param {PlayPage} page */
function tellOfBranch(page) {
  const copy = journal.own().find((each) => each.overtaken && isOnServer(each));
  if (!copy || document.hidden) return;
  const isHere = copy.id === page.game.id;
  const game = (isHere && copy.overtaken) || copy.id;
  toldOfBranch.add(page);
  journal.update(copy, { overtaken: null });
  showNotice(
    page,
    isHere ? offlineWords.branched : offlineWords.branchedEarlier,
    isHere ? offlineWords.openOther : offlineWords.openIt,
    () => goOnWith(game),
  );
}

/** @param {PlayPage} page */
function warnOfUnkeptMoves({ game, tray, signal }) {
  const warning = h("p", { class: "connection", role: "alert" }, offlineWords.notKept);
  function update() {
    const atRisk = game.isLocal && game.connection === "offline" && journal.failing;
    if (!atRisk) warning.remove();
    else if (!warning.isConnected) tray.append(warning);
  }
  onDeviceChange(update, signal);
  game.on("change", update);
  game.on("connection", update);
  update();
}
