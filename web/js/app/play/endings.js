// What the page says when a game is won, stuck, ended or gone.

import { drawFace } from "../../board/art.js";
import { celebrate } from "../../board/celebration.js";
import { noteGame } from "../../game/recent.js";
import { addHelp, isClean, NO_HELP } from "../../game/help.js";
import { cyrillicIndices, formatDuration } from "../../i18n/language.js";
import { menuWords } from "../../i18n/menus.js";
import { tableWords } from "../../i18n/table.js";
import { kindsOfHelp, winWords } from "../../i18n/wins.js";
import { reducedMotion } from "../../player/settings.js";
import { goneText } from "../../table/screen.js";
import { notice, offerWayOut } from "../../table/way-out.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h } from "../../ui/dom.js";
import { playAgain, playNext } from "./new-game.js";

/**
 * @typedef {import("./page.js").PlayPage} PlayPage
 * @typedef {import("../../game/source.js").Result} Result
 */

/** The last set flies home, then the cards dance for a moment before the notice covers them. */
const LAST_SET_MS = 950;
const NOTICE_MS = 1500;

/** @param {PlayPage} page */
export function attach(page) {
  const { game, tray, table, signal } = page;
  let status = "";
  /** @type {HTMLElement | null} */
  let shown = null;

  function update() {
    if (game.connection === "gone") {
      shown?.remove();
      tray.after((shown = goneNotice(page)));
      status = "gone";
      return;
    }
    if (game.confirmed.status === status) return;
    const live = status !== "";
    ({ status } = game.confirmed);
    shown?.remove();
    shown = noticeFor(page);
    if (status === "won") win(live, shown);
    else if (shown) tray.after(shown);
  }

  /** @param {boolean} live @param {HTMLElement | null} afterwards */
  async function win(live, afterwards) {
    /** @param {number} milliseconds */
    const pause = (milliseconds) =>
      new Promise((resolve) => setTimeout(resolve, live && !reducedMotion() ? milliseconds : 0));
    const result = game.isPlayer && game.result().catch(() => null);
    await pause(LAST_SET_MS);
    if (live && !signal.aborted) celebrate(table.board, signal);
    await pause(NOTICE_MS);
    if (signal.aborted) return;
    const stayOn = () => afterwards && tray.after(afterwards);
    if (!result || document.querySelector("dialog[open]")) stayOn();
    else showWin(page, result).addEventListener("close", stayOn);
    if (game.isPlayer) noteGame(game.id, { celebrated: true });
  }

  game.on("change", update);
  game.on("connection", update);
  update();
  offerWayOut(page, () => [
    ...page.stuckActions.map((provide) => provide()),
    ...startButtons(game),
  ]);
}

/** @param {PlayPage} page */
function goneNotice({ game }) {
  const next = button(tableWords.newGame, () => playNext(), { class: "button primary" });
  return h(
    "div",
    { class: "panel notice gone" },
    h("p", { role: "alert" }, goneText(game)),
    h("div", { class: "actions" }, next),
  );
}

/** @param {PlayPage["game"]} game @param {string} [nextClass] */
const startButtons = (game, nextClass) => [
  game.you.can_reveal && button(menuWords.sameDeal, () => playAgain(game)),
  button(tableWords.newGame, () => playNext(), { class: nextClass }),
];

/** @param {PlayPage} page */
function noticeFor({ game }) {
  const { status, moves } = game.confirmed;
  if (status !== "won" && status !== "ended") return null;
  return notice(
    status === "won" ? menuWords.wonIn(formatDuration(game.elapsed()), moves) : menuWords.ended,
    game.isPlayer ? startButtons(game, "button primary") : [],
  );
}

/** A fan of cards in the suits that were collected last. @param {string[]} home */
function winningHand(home) {
  const faces = [..."TJQKA"].map((rank, i) =>
    drawFace(rank + home.at(i - 5), "large", cyrillicIndices()),
  );
  return h("div", { class: "hand", "aria-hidden": "true" }, ...faces);
}

/** Whether the win is clean, or else what helped. @param {number} undos @param {Result | null} result */
function helpUsed(undos, result) {
  const kinds = kindsOfHelp(result?.help, undos);
  if (kinds.length)
    return [h("strong", {}, winWords.helped), " ", h("span", {}, kinds.join(" · "))];
  const isKnownClean = result?.help && isClean(addHelp(NO_HELP, result.help), undos);
  return isKnownClean ? [h("b", {}, winWords.clean), " ", h("span", {}, winWords.noHelp)] : [];
}

/**
 * @param {PlayPage} page
 * @param {Promise<Result | null>} judged null if it cannot be fetched. The dialog does not wait for it.
 */
function showWin(page, judged) {
  const { game } = page;
  /** @param {string} label @param {string} value @param {boolean} [record] */
  const tile = (label, value, record) =>
    h(
      "p",
      {},
      h("span", {}, label),
      " ",
      h("b", {}, value),
      record && h("em", {}, menuWords.newRecord),
    );
  const tiles = h("div", { class: "tiles" });
  const help = h("p", { class: "soft help-used" });
  /** @param {Result | null} result */
  function showResult(result) {
    const time = formatDuration(result?.time_ms ?? game.elapsed());
    fill(
      tiles,
      tile(tableWords.time, time, result?.new_best_time),
      tile(tableWords.moves, `${game.confirmed.moves}`, result?.new_fewest_moves),
    );
    fill(help, ...helpUsed(game.confirmed.undos, result));
  }
  showResult(null);
  judged.then(showResult);
  const next = button(tableWords.newGame, () => playNext(), { class: "button primary" });
  next.autofocus = true;
  const others = [
    game.you.can_reveal && button(menuWords.sameDeal, () => playAgain(game)),
    ...page.winActions.map((provide) => provide()),
  ];
  return openDialog(
    menuWords.youWon,
    [
      winningHand(game.confirmed.home),
      tiles,
      help,
      game.confirmed.assisted && h("p", { class: "soft" }, winWords.noRecord),
      ...page.winNotice.map((provide) => provide()),
      h(
        "div",
        { class: "stack" },
        next,
        others.some(Boolean) && h("div", { class: "actions" }, ...others),
      ),
    ],
    { class: "win" },
  );
}
