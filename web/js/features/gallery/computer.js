// The computer plays for show, on this device and with no help from the server.

import { commonWords } from "../../i18n/common.js";
import { describeLine } from "../../i18n/lines.js";
import { tableWords } from "../../i18n/table.js";
import { planHints } from "../../planner/client.js";
import { reducedMotion, settings } from "../../player/settings.js";
import { numberedDeal, randomNumber } from "../../rules/deals.js";
import { isWon, play, visible } from "../../rules/moves.js";
import { markCommand } from "../../table/marks.js";
import { fill, h, icon, iconButton } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { dotted, setPips, setText } from "../../ui/parts.js";
import { galleryWords } from "./words.js";

const READING_MS = 1300;
const POINTING_MS = 650;
const MOVING_MS = 450;
const BETWEEN_GAMES_MS = 5000;

/**
 * Plays game after game, until the signal aborts.
 * @param {import("./featured.js").Screen} screen
 * @param {AbortSignal} signal
 */
export async function playForShow({ board, caption, foot }, signal) {
  if (signal.aborted) return;
  const { suits } = settings;
  const purpose = h("p", { class: "purpose" });
  let isPaused = reducedMotion();
  function showFoot() {
    const [label, outline] = isPaused
      ? [galleryWords.resume, ICONS.play]
      : [galleryWords.pause, ICONS.pause];
    const control = iconButton(label, outline, () => {
      isPaused = !isPaused;
      showFoot().focus();
    });
    fill(foot, purpose, control);
    return control;
  }
  showFoot();

  /** Waits, and longer while nobody is looking. False once the show is over. @param {number} ms */
  async function rest(ms) {
    do await new Promise((resume) => setTimeout(resume, ms));
    while (!signal.aborted && (isPaused || document.hidden) && (ms = 200));
    return !signal.aborted;
  }

  /** @param {import("../../rules/moves.js").Position} position @param {number} moves */
  function show(position, moves) {
    board.show(visible(position));
    const label = h("span", { class: "tag machine" }, icon(ICONS.robot), galleryWords.forShow);
    fill(
      caption,
      h(
        "div",
        { class: "row-text" },
        h("span", { class: "person" }, h("bdi", {}, commonWords.computer), label),
        h("small", {}, dotted(tableWords.suits(suits), commonWords.moves(moves))),
      ),
      setPips(position.home.length),
    );
  }

  /** @returns {Promise<string | undefined>} how it ended, unless the show was stopped */
  async function playOneGame() {
    let [position, moves] = [numberedDeal(suits, randomNumber()), 0];
    show(position, moves);
    setText(purpose, galleryWords.thinking);
    while (!isWon(position)) {
      // The planner is given only what a player would see.
      const [hint] = (await planHints({ ...visible(position), suits })).hints;
      if (signal.aborted) return undefined;
      if (!hint) return galleryWords.gaveUp;
      const line = hint.line ?? [hint.command];
      setText(purpose, hint.purpose ? describeLine(hint.purpose, line) : "");
      for (const [index, command] of line.entries()) {
        markCommand(board, command);
        if (!(await rest(index ? POINTING_MS : READING_MS))) return undefined;
        markCommand(board, null);
        position = play(position, command.type === "move" ? command : { type: "deal" });
        show(position, ++moves);
        if (!(await rest(MOVING_MS))) return undefined;
      }
    }
    return galleryWords.won;
  }

  do setText(purpose, (await playOneGame().catch(() => galleryWords.notLoaded)) ?? "");
  while (!signal.aborted && (await rest(BETWEEN_GAMES_MS)));
  markCommand(board, null);
}
