// Steps through a winning line on the real table: forward plays its next move, back undoes it.

import { tableWords } from "../../i18n/table.js";
import { markCommand } from "../../table/marks.js";
import { fill, h, icon, iconButton } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { analysisWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Command} Command */

const SHOWING_PACE_MS = 650;
const FINISHING_PACE_MS = 190;

/** @param {Command} command */
const keyOf = (command) =>
  command.type === "move" ? `${command.from}>${command.to}x${command.count}` : command.type;

/** @type {AbortController | null} */
let following = null;

/**
 * @param {import("../../app/play/page.js").PlayPage} page
 * @param {Command[]} line
 * @param {import("../../api/protocol.js").State} from the position that it starts at
 * @param {boolean} finishing play it out at once, and quickly
 */
export function followLine(
  { game, table, tray, signal: pageSignal },
  line,
  from,
  finishing = false,
) {
  following?.abort();
  if (JSON.stringify(game.state.columns) !== JSON.stringify(from.columns)) {
    table.refuse("stale_version");
    return;
  }
  const controller = (following = new AbortController());
  const { signal } = controller;
  const close = () => controller.abort();
  const done = () => game.state.moves - from.moves;
  /** How far along the line redo still leads. */
  let furthest = 0;
  let timer = 0;

  /** @param {() => Command | undefined} choose */
  const step = (choose) =>
    game.whenReady(() => {
      const command = !signal.aborted && game.canAct && choose();
      if (command) game.playAll([command]);
    });
  const forward = () => step(() => line[done()]);
  const back = () => step(() => (done() > 0 ? { type: "undo" } : undefined));

  /** @param {boolean} on */
  function setPlaying(on) {
    clearInterval(timer);
    timer = on
      ? setInterval(
          () => game.backlog || game.paused || forward(),
          finishing ? FINISHING_PACE_MS : SHOWING_PACE_MS,
        )
      : 0;
    autoplay.ariaLabel = autoplay.title = on ? analysisWords.pause : analysisWords.autoplay;
    fill(autoplay, icon(on ? ICONS.pause : ICONS.play));
  }

  const previous = iconButton(
    analysisWords.stepBack,
    ICONS.previous,
    () => (setPlaying(false), back()),
  );
  const next = iconButton(
    analysisWords.stepForward,
    ICONS.next,
    () => (setPlaying(false), forward()),
  );
  const autoplay = iconButton(analysisWords.autoplay, ICONS.play, () => setPlaying(!timer));
  const progress = h("p");
  const bar = h(
    "div",
    { class: "panel winning-line", role: "group", "aria-label": analysisWords.winningLine },
    progress,
    previous,
    autoplay,
    next,
    iconButton(tableWords.close, ICONS.close, close),
  );

  function update() {
    // The timeline and a long move can go further than the line does, in one step.
    if (!game.canAct || done() < 0 || done() > furthest) return close();
    progress.textContent = analysisWords.progress(done(), line.length);
    previous.ariaDisabled = `${done() === 0}`;
    return markCommand(table.board, finishing ? null : (line[done()] ?? null));
  }

  // The player may follow the line by hand, too. Any other move leaves it.
  game.on(
    "sent",
    (command) => {
      if (line[done()] && keyOf(command) === keyOf(line[done()])) furthest = done() + 1;
      else if (
        !(command.type === "undo" ? done() > 0 : command.type === "redo" && done() < furthest)
      )
        close();
    },
    signal,
  );
  game.on("applied", ({ own }) => own || close(), signal);
  game.on("refused", close, signal);
  game.on("change", update, signal);
  pageSignal.addEventListener("abort", close, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    bar.remove();
    markCommand(table.board, null);
  });

  tray.append(bar);
  setPlaying(finishing);
  update();
  (finishing ? autoplay : next).focus();
}
