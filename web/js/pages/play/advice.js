// The solver at the table: "Can I still win?", "Take me back", the review and the offer to finish.

import { a } from "../../i18n/advice.js";
import { errorText } from "../../i18n/errors.js";
import { t } from "../../i18n/table.js";
import { api, ApiError, failedWith, mayPass } from "../../net/api.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, lazy, loadStyles, toast } from "../../ui/dom.js";
import { followLine } from "./winning-line.js";

/**
 * @typedef {import("./index.js").PlayPage} PlayPage
 * @typedef {import("../../net/protocol.js").Analysis} Analysis
 */

loadStyles("advice.css");

const COMPASS = "M12 2.5a9.5 9.5 0 1 0 .01 0M15.8 8.2l-2.2 5.4-5.4 2.2 2.2-5.4Z";
const CHART = "M5 19v-7M12 19V5M19 19v-4";
/** The solver is asked about finishing only once the player pauses. */
const FINISH_PAUSE_MS = 350;

/** @param {PlayPage} page */
export function attach(page) {
  const { game } = page;
  page.menu.push(() => [
    game.canAct &&
      game.you.can_reveal && {
        group: "solver",
        label: a.canIWin,
        icon: COMPASS,
        run: () => askIfWinnable(page),
      },
    game.isPlayer &&
      game.you.can_reveal &&
      game.state.moves > 0 && {
        group: "solver",
        label: a.review,
        icon: CHART,
        run: () => showReview(page),
      },
  ]);
  offerToFinish(page);
}

/** Waits until the server has the table that the player sees. @param {PlayPage["game"]} game */
const settled = (game) =>
  new Promise(
    (resolve, reject) =>
      game.whenReady(() => resolve(null), true) || reject(new ApiError("offline")),
  );

/**
 * Opens a dialog for a question that looks at hidden cards, after saying what that costs.
 * @param {PlayPage} page
 * @param {string} title
 * @param {(dialog: HTMLDialogElement) => Promise<import("../../ui/dom.js").Child[]>} ask gives the
 *   answer to show
 */
function consult({ game }, title, ask) {
  const content = h("div", { class: "consultation", "aria-live": "polite" });
  async function proceed() {
    content.parentElement?.focus();
    fill(content, h("p", { class: "thinking" }, a.thinking));
    try {
      await settled(game);
      fill(content, ...(await ask(dialog)));
    } catch (error) {
      fill(
        content,
        h("p", {}, failedWith(error, "unavailable") ? a.unavailable : errorText(error)),
        mayPass(error) && button(t.retry, proceed, { class: "button primary" }),
      );
    }
    content.querySelector("button")?.focus({ preventScroll: true });
  }
  const agree = button(a.check, proceed, { class: "button primary" });
  fill(
    content,
    h("p", {}, game.canAct ? a.warning : a.warningAfterEnd),
    h(
      "div",
      { class: "actions" },
      agree,
      button(a.cancel, () => dialog.close()),
    ),
  );
  const dialog = openDialog(title, [content]);
  if (game.state.assisted) proceed();
}

/** @param {PlayPage} page @param {boolean} [show] a winning line at once, if there is one */
function askIfWinnable(page, show = false) {
  const { game } = page;
  consult(page, show ? a.winningLine : a.canIWin, async (dialog) => {
    const from = game.state;
    /** @type {Analysis} */
    const { verdict, moves } = await api.post(`/games/${game.id}/analysis`);
    const showLine = () => (dialog.close(), followLine(page, moves, from));
    if (show && verdict === "winnable" && dialog.open) {
      showLine();
      return [];
    }
    const text =
      verdict === "winnable" ? a.winnable(moves.length) : verdict === "lost" ? a.lost : a.unknown;
    const next =
      verdict === "winnable"
        ? [button(a.showMe, showLine, { class: "button primary" })]
        : game.state.can_undo
          ? [
              button(a.takeMeBack, () => takeMeBack(page), { class: "button primary" }),
              button(a.review, () => showReview(page)),
            ]
          : [];
    return [
      h("p", { class: `verdict ${verdict}` }, text),
      h(
        "div",
        { class: "actions" },
        ...next,
        button(a.keepPlaying, () => dialog.close()),
      ),
    ];
  });
}

/** Undoes to the latest position that is proven winnable. @param {PlayPage} page */
export function takeMeBack(page) {
  consult(page, a.takeMeBack, async (dialog) => {
    /** @type {import("../../net/protocol.js").Rewind} */
    const { undone, snapshot } = await api.post(`/games/${page.game.id}/rewind`);
    page.game.adopt(snapshot);
    // The moves are undone even if the player has not waited for the answer.
    if (!dialog.open) toast(a.tookBack(undone));
    return [
      h("p", { class: "verdict winnable" }, a.tookBack(undone)),
      h(
        "div",
        { class: "actions" },
        button(a.showMe, () => askIfWinnable(page, true), { class: "button primary" }),
        button(a.keepPlaying, () => dialog.close()),
      ),
    ];
  });
}

/** @param {PlayPage} page */
export function showReview(page) {
  consult(page, a.review, async (dialog) => {
    const { reviewOf } = await lazy(() => import("./review.js"));
    const { elements, canGoBack } = await reviewOf(page.game, dialog);
    return [
      ...elements,
      canGoBack && button(a.takeMeBack, () => takeMeBack(page), { class: "button primary" }),
    ];
  });
}

/**
 * With every card in sight there is nothing to peek at, so this is no assistance.
 * @param {PlayPage} page
 */
function offerToFinish(page) {
  const { game, tray, signal } = page;
  let timer = 0;
  let askedAt = -1;
  const eligible = () =>
    game.canAct &&
    game.you.can_reveal &&
    !game.state.deals_left &&
    game.state.columns.every(({ down }) => !down) &&
    !tray.querySelector(".winning-line");

  /** @returns {Promise<Analysis>} */
  const solve = () => api.get(`/games/${game.id}/finish`);
  async function finish() {
    await settled(game);
    const from = game.state;
    const { verdict, moves } = await solve();
    offer.remove();
    if (verdict === "winnable") followLine(page, moves, from, true);
    else toast(verdict === "lost" ? a.lost : a.unknown);
  }
  const offer = h(
    "div",
    { class: "panel offer" },
    h("p", { role: "status" }, a.canFinish),
    button(a.finish, finish, { class: "button primary" }),
  );

  async function ask() {
    const version = (askedAt = game.version);
    const analysis = await solve().catch(() => null);
    if (version !== askedAt || !eligible()) return;
    if (!analysis) askedAt = -1;
    if (analysis?.verdict !== "winnable") offer.remove();
    else if (!offer.isConnected) tray.append(offer);
  }
  function update() {
    clearTimeout(timer);
    if (!eligible()) offer.remove();
    else if (!game.backlog && askedAt !== game.version) timer = setTimeout(ask, FINISH_PAUSE_MS);
  }
  game.on("change", update);
  game.on("connection", () => game.connection === "online" && update());
  signal.addEventListener("abort", () => clearTimeout(timer));
  update();
}
