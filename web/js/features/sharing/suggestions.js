// A watcher points at a move, and the player sees it as an arrow.

import { crowdWords } from "../../i18n/crowd.js";
import { tableWords } from "../../i18n/table.js";
import { point } from "../../table/marks.js";
import { barButton } from "../../table/screen.js";
import { describeMove } from "../../table/spots.js";
import { isMuted, speakerName } from "../../ui/crowd.js";
import { button, h, iconButton, toast } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { mainButton, within } from "../../ui/parts.js";
import { sharingWords } from "./words.js";

/**
 * @typedef {import("../../app/play/page.js").PlayPage} PlayPage
 * @typedef {import("../../board/board.js").Place} Place
 */

const SHOWN_MS = 20_000;
const ECHO_MS = 3000;

let suggestionsSent = 0;

/**
 * In a colour of its own, so that it is not taken for a hint.
 * @param {import("../../board/board.js").Board} board
 * @param {import("../../api/protocol.js").MoveCommand} move
 * @param {AbortSignal} signal takes it away
 */
function drawArrow(board, move, signal) {
  point(board, move, signal).classList.add("idea");
  board.mark("idea", [{ column: move.from, index: board.piles[move.from].length - move.count }]);
  signal.addEventListener("abort", () => board.mark("idea", []));
}

/**
 * A controller for something that holds only until the position changes.
 * @param {PlayPage} page
 * @param {number} [milliseconds] at most
 */
function untilNextMove({ game, signal }, milliseconds) {
  const moment = within(signal);
  const end = () => moment.abort();
  game.on("sent", end, moment.signal);
  game.on("applied", end, moment.signal);
  game.on("message", ({ type }) => type === "snapshot" && end(), moment.signal);
  if (milliseconds) setTimeout(end, milliseconds);
  return moment;
}

/**
 * The player's side.
 * @param {PlayPage} page
 * @param {import("../../ui/crowd.js").Crowd} crowd
 */
export function showSuggestions(page, crowd) {
  const { game, table, tray } = page;
  /** @type {AbortController | null} */
  let shown = null;

  function mute() {
    shown?.abort();
    crowd.mute("suggestions", true);
    toast(sharingWords.muted, {
      label: sharingWords.unmute,
      run: () => crowd.mute("suggestions", false),
    });
  }

  /** @param {import("../../ui/crowd.js").Message} message */
  function hear(message) {
    if (message.type !== "suggestion" || isMuted("suggestions") || game.backlog) return;
    const { command, by } = message;
    // The player may have moved while the idea was on its way.
    if (!game.state.targets?.[command.from][command.count - 1]?.includes(command.to)) return;
    shown?.abort();
    const { signal } = (shown = untilNextMove(page, SHOWN_MS));
    const index = table.board.piles[command.from].length - command.count;
    const spelledOut = h("i", { class: "visually-hidden" }, describeMove(command, game.state));
    const offer = h(
      "div",
      { class: "panel suggestion" },
      h(
        "p",
        { role: "status" },
        speakerName(by),
        " ",
        h("small", {}, sharingWords.suggests),
        " ",
        spelledOut,
      ),
      mainButton(sharingWords.accept, () =>
        table.moveTo({ column: command.from, index }, command.to),
      ),
      button(sharingWords.mute, mute),
    );
    tray.append(offer);
    signal.addEventListener("abort", () => offer.remove());
    drawArrow(table.board, command, signal);
  }
  game.on("message", hear);
  return hear;
}

/** The watcher's side: a card, then a column. @param {PlayPage} page @returns its button for the bar */
export function offerSuggesting(page) {
  const { game, table, tray, signal } = page;
  const { board, spots } = table;
  /** @type {AbortController | null} */
  let step = null;
  /** @type {Place | null} */
  let picked = null;

  /** The longest run of each column that has somewhere to go. */
  const movable = () =>
    (game.state.targets ?? []).flatMap((byCount, column) => {
      const count = byCount.findLastIndex((legal) => legal.length > 0) + 1;
      return count ? { column, index: board.piles[column].length - count } : [];
    });

  /** @param {Place | null} place the run that was chosen, if one has been */
  function ask(place) {
    step?.abort();
    const current = (step = untilNextMove(page));
    picked = place;
    const targets = place && table.runAt(place)?.legal.map((column) => ({ column }));
    board.mark("idea", place ? [place] : movable());
    board.mark("idea-to", targets ?? []);
    const prompt = h(
      "div",
      { class: "panel suggestion" },
      h("p", { role: "status" }, place ? sharingWords.pickColumn : sharingWords.pickCard),
      iconButton(tableWords.close, ICONS.close, () => current.abort()),
    );
    tray.append(prompt);
    current.signal.addEventListener("abort", () => {
      picked = null;
      prompt.remove();
      board.mark("idea", []);
      board.mark("idea-to", []);
    });
  }

  /** @param {Place} place @param {number} to */
  function send(place, to) {
    const move = { from: place.column, to, count: table.runAt(place)?.count ?? 1 };
    step?.abort();
    const id = `suggestion-${++suggestionsSent}`;
    if (!game.tell({ type: "suggest", id, ...move })) return void toast(tableWords.offline);
    const waiting = within(signal);
    /** @param {string} text */
    const tell = (text) => (waiting.abort(), toast(text));
    /** @param {import("../../ui/crowd.js").Message} message */
    function hear(message) {
      if (message.type === "error" && message.id === id)
        tell(
          message.code === "rate_limited" ? crowdWords.slowDown : sharingWords.suggestionRefused,
        );
      if (message.type !== "suggested" || message.id !== id) return;
      tell(message.seen ? sharingWords.suggested : sharingWords.unseen);
      if (message.seen && !echo.signal.aborted)
        drawArrow(board, { type: "move", ...move }, echo.signal);
    }
    const echo = (step = untilNextMove(page, ECHO_MS));
    game.on("message", hear, waiting.signal);
    game.on("connection", (now) => now === "offline" && tell(tableWords.offline), waiting.signal);
  }

  /** @param {MouseEvent} event */
  function onClick({ target, detail, clientX, clientY }) {
    if (!game.you.can_suggest) return;
    const { left, top } = board.element.getBoundingClientRect();
    const spot = { x: clientX - left, y: clientY - top };
    const found = detail ? board.find(spot) : spots.placeOf(target);
    const place = found === "stock" ? null : found;
    const { columnX, pitch, cardWidth } = board.frame;
    const column = place?.column ?? Math.round((spot.x - columnX[0] - cardWidth / 2) / pitch);
    if (picked && table.runAt(picked)?.legal.includes(column)) send(picked, column);
    else if (place && table.runAt(place)?.legal.length) ask(place);
    else if (place) board.shake(place);
    else step?.abort();
  }
  board.element.addEventListener("click", onClick, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && step?.abort(), { signal });

  const begin = barButton(sharingWords.suggest, ICONS.arrow, () =>
    movable().length ? ask(null) : toast(sharingWords.noMoves),
  );
  function update() {
    begin.hidden = !game.you.can_suggest;
    if (begin.hidden) step?.abort();
  }
  game.on("change", update);
  update();
  return begin;
}
