// The game's timeline: drag along it to look, and let go to play from there. Going there is ordinary
// undos and redos.

import { ApiError } from "../api/http.js";
import { drawSuit } from "../board/art.js";
import { isCorrection } from "../game/transitions.js";
import { backWords } from "../i18n/going-back.js";
import { tableWords } from "../i18n/table.js";
import { button, fill, h, icon, iconButton, toast, whileBusy } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { loadStyles } from "../ui/loading.js";
import { keyIsTaken, shortcutOf } from "./keyboard.js";
import { beforeLastDeal, landmarksOf, setBookmark } from "./landmarks.js";

/**
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {import("./landmarks.js").Landmark} Landmark
 */

loadStyles("timeline.css");

/** A finger this near to a landmark means it. */
const SNAP_PX = { deal: 5, set: 5, bookmark: 9 };

/** Closes the timeline that is open. @type {AbortController | null} */
let showing = null;

/** @param {Screen["game"]} game */
export const canGoBack = (game) => game.canAct && game.info.undo !== false;

/** Every table that undo and redo reach, once no command is on its way. @param {Screen} screen */
export async function lineOf({ game, table }) {
  table.longMoves?.finish();
  await new Promise(
    (resolve, reject) =>
      game.whenReady(() => resolve(null), true) || reject(new ApiError("offline")),
  );
  return game.line?.() ?? (await game.fetchLine?.()) ?? [game.state];
}

/** Makes the count of moves open the timeline, as the T key does. @param {Screen} screen */
export function offerTimeline(screen) {
  const { game, gauges, signal } = screen;
  const toggle = () => whileBusy(opener, () => (showing ? showing.abort() : showTimeline(screen)));
  const opener = h("button", {
    type: "button",
    class: "timeline-opener",
    title: backWords.timeline,
    "aria-label": backWords.timeline,
    "aria-keyshortcuts": "T",
    onclick: toggle,
  });
  gauges.querySelector(".moves")?.append(opener);
  const update = () => (opener.hidden = !canGoBack(game));
  game.on("change", update, signal);
  update();
  addEventListener(
    "keydown",
    (event) => {
      const { ctrlKey, metaKey, altKey, repeat } = event;
      if (shortcutOf(event) !== "t" || ctrlKey || metaKey || altKey || repeat) return;
      if (canGoBack(game) && !keyIsTaken(event)) toggle();
    },
    { signal },
  );
}

/** @param {Landmark} landmark @param {number} last */
function drawLandmark({ move, kind, suit }, last) {
  const picture = suit ? drawSuit(suit) : icon(kind === "deal" ? ICONS.deal : ICONS.bookmark);
  const mark = h("i", { class: `at-${kind}` }, picture);
  mark.style.left = `${(100 * move) / last}%`;
  return mark;
}

/** @param {Screen} screen */
export async function showTimeline(screen) {
  const { game, table, tray } = screen;
  const line = /** @type {import("../api/protocol.js").State[]} */ (await lineOf(screen));
  const last = line.length - 1;
  showing?.abort();
  if (screen.signal.aborted || !canGoBack(game)) return;
  if (!last) return void toast(backWords.noMoves);
  const shown = (showing = new AbortController());
  const { signal } = shown;
  const close = () => shown.abort();
  let landmarks = landmarksOf(line);
  /** The move that is being looked at, while the slider is held. @type {number | null} */
  let looking = null;

  const caption = h("p", { "aria-hidden": "true" });
  const marks = h("div", { class: "landmarks", "aria-hidden": "true" });
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": backWords.timeline });
  const track = h("div", { class: "timeline-track" }, marks, slider);
  const isBookmarked = () =>
    landmarks.some(({ kind, move }) => kind === "bookmark" && move === game.state.moves);
  const bookmark = iconButton(backWords.bookmark, ICONS.bookmark, () => {
    setBookmark(line, isBookmarked() ? null : game.state.moves);
    landmarks = landmarksOf(line);
    drawLandmarks();
    update();
  });
  const beforeDeal = button(backWords.beforeDeal, () =>
    table.travel(beforeLastDeal(line, game.state.moves) ?? game.state.moves),
  );
  beforeDeal.hidden = !landmarks.some(({ kind }) => kind === "deal");
  const panel = h(
    "div",
    { class: "panel timeline", role: "group", "aria-label": backWords.timeline },
    caption,
    track,
    beforeDeal,
    bookmark,
    iconButton(tableWords.close, ICONS.close, close),
  );
  const drawLandmarks = () => fill(marks, ...landmarks.map((each) => drawLandmark(each, last)));

  function update() {
    const move = looking ?? game.state.moves;
    const names = { deal: backWords.atDeal, set: backWords.atSet, bookmark: backWords.atBookmark };
    const here = landmarks.findLast((each) => each.move === move);
    caption.textContent = slider.ariaValueText =
      backWords.moveOf(move, last) + (here ? `: ${names[here.kind]}` : "");
    slider.value = `${move}`;
    slider.style.setProperty("--part", `${move / last}`);
    bookmark.ariaPressed = `${isBookmarked()}`;
    beforeDeal.ariaDisabled = `${beforeLastDeal(line, game.state.moves) === undefined}`;
  }

  /** @param {number | null} move null puts the real table back */
  function look(move) {
    if (move === looking) return;
    looking = move;
    table.board.element.classList.toggle("looking", move !== null);
    table.board.show(move === null ? game.state : line[move]);
    table.board.hurry();
    update();
  }

  /** @param {PointerEvent} event */
  function moveUnder({ clientX }) {
    const { left, width } = marks.getBoundingClientRect();
    const exact = Math.min(Math.max(0, (clientX - left) / width), 1) * last;
    /** @param {Landmark} landmark */
    const pull = ({ move, kind }) => SNAP_PX[kind] - (Math.abs(move - exact) / last) * width;
    const [nearest] = landmarks.filter((each) => pull(each) > 0).sort((a, b) => pull(b) - pull(a));
    return exact > 0 && exact < last && nearest ? nearest.move : Math.round(exact);
  }

  // The track reads the pointer itself, since an iPhone's slider ignores a press beside its thumb.
  track.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    track.setPointerCapture(event.pointerId);
    look(moveUnder(event));
  });
  track.addEventListener("pointermove", (event) => looking === null || look(moveUnder(event)));
  track.addEventListener("pointerup", () => {
    if (looking !== null) table.travel(looking);
    look(null);
  });
  track.addEventListener("pointercancel", () => look(null));
  slider.addEventListener("input", () => (table.travel(Number(slider.value)), update()));
  slider.addEventListener("keydown", (event) => {
    const way = { PageUp: 1, PageDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const ahead = landmarks.map(({ move }) => (move - game.state.moves) * way).filter((n) => n > 0);
    const distance = Math.min(...ahead, way > 0 ? last - game.state.moves : game.state.moves);
    table.travel(game.state.moves + distance * way);
  });
  addEventListener(
    "keydown",
    (event) =>
      event.key === "Escape" && !keyIsTaken(event) && (looking === null ? close() : look(null)),
    { signal },
  );
  // A second finger must not play cards that are only being looked at.
  table.board.element.addEventListener(
    "pointerdown",
    (event) => looking === null || event.stopImmediatePropagation(),
    { capture: true, signal },
  );

  // Playing on makes another line, and is what the timeline was opened for.
  /** @param {import("../api/protocol.js").Command} command */
  const hear = ({ type }) => (type === "move" || type === "deal") && close();
  game.on("sent", hear, signal);
  game.on("applied", ({ command }) => hear(command), signal);
  game.on("message", (message) => isCorrection(message) && close(), signal);
  game.on(
    "change",
    () => {
      if (!canGoBack(game) || game.state.moves > last) return close();
      if (looking !== null) table.board.show(line[looking]);
      return update();
    },
    signal,
  );
  screen.signal.addEventListener("abort", close, { signal });
  signal.addEventListener("abort", () => {
    showing = null;
    if (!screen.signal.aborted) look(null);
    if (panel.contains(document.activeElement)) table.spots.focus(table.spots.cursor);
    panel.remove();
  });

  drawLandmarks();
  update();
  // The menu may have asked for it, and would keep the focus.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.querySelector(".toast")?.remove();
  tray.after(panel);
  slider.focus({ preventScroll: true });
}
