// The dialogs that put a question to the solver, and the offer to finish.

import { api, ApiError, failedWith, mayPass } from "../../api/http.js";
import { site } from "../../api/site.js";
import { untilSent } from "../../game/device.js";
import { noteSolverAsked } from "../../game/summaries.js";
import { errorText } from "../../i18n/errors.js";
import { tableWords } from "../../i18n/table.js";
import { planFinish } from "../../planner/client.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, navigate, toast } from "../../ui/dom.js";
import { lazy, loadStyles } from "../../ui/loading.js";
import { analysisLabels } from "./labels.js";
import { followLine } from "./winning-line.js";
import { analysisWords } from "./words.js";

/**
 * @typedef {import("../../app/play/page.js").PlayPage} PlayPage
 */

loadStyles("style.css", import.meta.url);

/** A finish is looked for only once the player pauses. */
const FINISH_PAUSE_MS = 350;

/** Waits until the server has the table that the player sees. @param {PlayPage["game"]} game */
const settled = (game) =>
  new Promise(
    (resolve, reject) =>
      game.whenReady(() => resolve(untilSent(game.id)), true) || reject(new ApiError("offline")),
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
    fill(content, h("p", { class: "thinking" }, analysisWords.thinking));
    try {
      await settled(game);
      fill(content, ...(await ask(dialog)));
      noteSolverAsked();
    } catch (error) {
      const noSolver = site.solver_off ? analysisWords.switchedOff : analysisWords.unavailable;
      const mayRetry = mayPass(error) && !site.solver_off;
      fill(
        content,
        h("p", {}, failedWith(error, "unavailable") ? noSolver : errorText(error)),
        mayRetry && button(tableWords.retry, proceed, { class: "button primary" }),
      );
    }
    content.querySelector("button")?.focus({ preventScroll: true });
  }
  const agree = button(analysisWords.check, proceed, { class: "button primary" });
  fill(
    content,
    h("p", {}, analysisWords.warning),
    h(
      "div",
      { class: "actions" },
      agree,
      button(analysisWords.cancel, () => dialog.close()),
    ),
  );
  const dialog = openDialog(title, [content]);
  // A guess has no record to lose, and no true card to give away.
  if (game.state.assisted || game.info.kind === "guess") proceed();
}

/** @param {PlayPage} page @param {boolean} [show] a winning line at once, if there is one */
export function askIfWinnable(page, show = false) {
  const { game } = page;
  consult(page, show ? analysisWords.winningLine : analysisLabels.canIWin, async (dialog) => {
    const from = game.state;
    const { verdict, moves, guesses } = await api.post("/games/{game_id}/analysis", {
      path: { game_id: game.id },
    });
    if (guesses)
      return [
        ...(await lazy(() => import("./guess-verdict.js"))).guessVerdict(verdict, guesses),
        button(analysisWords.keepPlaying, () => dialog.close(), { class: "button primary" }),
      ];
    const showLine = () => (dialog.close(), followLine(page, moves, from));
    if (show && verdict === "winnable" && dialog.open) {
      showLine();
      return [];
    }
    const text =
      verdict === "winnable"
        ? analysisWords.winnable(moves.length)
        : verdict === "lost"
          ? analysisWords.lost
          : analysisWords.unknown;
    const next =
      verdict === "winnable"
        ? [button(analysisWords.showMe, showLine, { class: "button primary" })]
        : game.state.can_undo
          ? [
              button(analysisLabels.takeMeBack, () => takeMeBack(page), {
                class: "button primary",
              }),
              button(analysisWords.review, () => navigate(`/g/${game.id}/review`)),
            ]
          : [];
    return [
      h("p", { class: `verdict ${verdict}` }, text),
      h(
        "div",
        { class: "actions" },
        ...next,
        button(analysisWords.keepPlaying, () => dialog.close()),
      ),
    ];
  });
}

/** Undoes to the latest position that is proven winnable. @param {PlayPage} page */
export function takeMeBack(page) {
  consult(page, analysisLabels.takeMeBack, async (dialog) => {
    const { undone, snapshot } = await api.post("/games/{game_id}/rewind", {
      path: { game_id: page.game.id },
    });
    page.game.adopt(snapshot);
    // The moves are undone even if the player has not waited for the answer.
    if (!dialog.open) toast(analysisWords.tookBack(undone));
    return [
      h("p", { class: "verdict winnable" }, analysisWords.tookBack(undone)),
      h(
        "div",
        { class: "actions" },
        button(analysisWords.showMe, () => askIfWinnable(page, true), { class: "button primary" }),
        button(analysisWords.keepPlaying, () => dialog.close()),
      ),
    ];
  });
}

/**
 * With every card in sight there is nothing to peek at, so this is no assistance.
 * @param {PlayPage} page
 * @param {() => boolean} inSight
 */
export function offerToFinish(page, inSight) {
  const { game, tray, signal } = page;
  let timer = 0;
  let askedAt = -1;
  // Whoever typed a table in must make each move in their other game too, so they set the pace.
  const isCopied = ["guess", "import"].includes(game.info.kind);
  const eligible = () => inSight() && !tray.querySelector(".winning-line");

  /** The planner finds nearly every finish. Only the server's solver can tell that there is none. */
  async function solve() {
    const moves = await planFinish(game.state).catch(() => null);
    if (moves) return { verdict: "winnable", moves };
    return api.get("/games/{game_id}/finish", { path: { game_id: game.id } });
  }
  async function finish() {
    if (!game.isLocal) await settled(game);
    const from = game.state;
    const { verdict, moves } = await solve();
    offer.remove();
    if (verdict === "winnable") followLine(page, moves, from, !isCopied);
    else toast(verdict === "lost" ? analysisWords.lost : analysisWords.unknown);
  }
  const offer = h(
    "div",
    { class: "panel offer" },
    h("p", { role: "status" }, analysisWords.canFinish),
    button(isCopied ? analysisWords.showMe : analysisWords.finish, finish, {
      class: "button primary",
    }),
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
