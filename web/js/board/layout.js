// Where everything goes: pure functions of the table's size and the columns' lengths.

import { CARD_HEIGHT, STRIP } from "./art.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {ReturnType<typeof measure>} Frame
 */

const ASPECT = CARD_HEIGHT / 100;
/** A strip of this many pixels can be read and hit, however large its card. */
const READABLE_STEP = 15;
/** The widest step between face-up cards, in strips. */
const ROOMIEST = { tiny: 1.3, small: 1.65, medium: 1.3, large: 1.15 };

/** From this width on, a table is a tablet's or a desktop's. */
const WIDE = 700;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * The fixed geometry of a table. On a tablet or a desktop, home and stock lie beside the columns,
 * which then have the whole height. On a phone they lie above, unless that makes the cards smaller.
 * @param {number} width
 * @param {number} height
 * @param {object} [options]
 * @param {boolean} [options.leftHanded] the stock is at the left and home at the right
 * @param {boolean} [options.largePrint]
 * @param {boolean} [options.numbered] there is room above each column for its number
 */
export function measure(width, height, { leftHanded, largePrint, numbered } = {}) {
  const margin = clamp(Math.min(width, height) * 0.022 - 5, 2, 40);
  const across = width - 2 * margin;
  const leastGap = width < WIDE || width < height ? 0.06 : 0.12;
  const above = Math.min(across / (10 + 9 * leastGap), height / (5.3 * ASPECT));
  const beside = Math.min(across / (12.3 + 11 * leastGap), height / (3.9 * ASPECT));
  const sideways = width >= WIDE || beside > above * 1.15;

  const cardWidth = Math.max(4, Math.floor(sideways ? beside : above));
  const cardHeight = Math.round(cardWidth * ASPECT);
  const lanes = sideways ? 12.3 : 10;
  const gap = Math.min(cardWidth * 0.28, (across - lanes * cardWidth) / Math.floor(lanes - 1));
  const pitch = cardWidth + gap;
  const left = (width - 10 * pitch + gap) / 2;
  const numberSize = numbered ? clamp(cardWidth * 0.16, 11, 24) * (largePrint ? 1.3 : 1) : 0;
  const numberRow = Math.round(numberSize * 1.35);
  const rowTop = Math.round(
    Math.max(margin, cardWidth * 0.12, sideways ? numberRow + margin / 3 : 0),
  );
  const rowGap = width < height ? clamp((height / width - 1) * 0.9, 0.4, 0.9) : 0.2;
  const top = sideways
    ? rowTop
    : Math.round(rowTop + cardHeight + Math.max(cardWidth * rowGap, numberRow + 2));

  /** @type {import("./art.js").FaceSize[]} */
  const sizes = largePrint ? ["tiny", "small", "small"] : ["small", "medium", "large"];
  const size = sizes[cardWidth < 50 ? 0 : cardWidth < 80 ? 1 : 2];
  const strip = (STRIP[size] / 100) * cardWidth;
  const columnX = Array.from({ length: 10 }, (_, column) => Math.round(left + column * pitch));
  const bottom = height - Math.max(2, margin / 2);
  return {
    width,
    height,
    sideways,
    leftHanded,
    largePrint,
    numberSize,
    cardWidth,
    cardHeight,
    size,
    strip,
    pitch,
    columnX,
    rowTop,
    top,
    bottom,
  };
}

/** A card's place beside or above the columns, for the hand that plays. @param {Frame} frame @param {number} x */
const handed = ({ leftHanded, columnX }, x) =>
  Math.round(leftHanded ? columnX[0] + columnX[9] - x : x);

/** @param {Frame} frame @param {number} set @returns {Point} */
export function homeSpot(frame, set) {
  const { sideways, columnX, rowTop, pitch, cardWidth, cardHeight } = frame;
  if (!sideways) return { x: handed(frame, columnX[set]), y: rowTop };
  const step = Math.min(frame.strip * 1.15, (frame.bottom - rowTop - cardHeight) / 7);
  return {
    x: handed(frame, columnX[0] - pitch - cardWidth * 0.15),
    y: Math.round(rowTop + set * step),
  };
}

/**
 * @param {Frame} frame
 * @param {number} deal counted from the bottom of the stock
 * @param {number} deals how many are left; a custom position may have more than five
 * @returns {Point}
 */
export function stockSpot(frame, deal, deals) {
  const { sideways, columnX, rowTop, pitch, cardWidth } = frame;
  const offset = (deal * cardWidth * 0.72) / Math.max(4, deals - 1);
  return sideways
    ? { x: handed(frame, columnX[9] + pitch + cardWidth * 0.15), y: Math.round(rowTop + offset) }
    : { x: handed(frame, columnX[9] - offset), y: rowTop };
}

/** @param {Frame} frame @param {number} deals @returns {Box} */
export function stockBox(frame, deals) {
  return enclose(frame, [
    stockSpot(frame, 0, deals),
    stockSpot(frame, Math.max(0, deals - 1), deals),
  ]);
}

/**
 * The box around cards that lie at these points.
 * @param {Frame} frame
 * @param {Point[]} points
 * @returns {Box}
 */
export function enclose(frame, points) {
  const xs = points.map((point) => point.x);
  const ys = points.map((point) => point.y);
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return {
    x,
    y,
    width: Math.max(...xs) - x + frame.cardWidth,
    height: Math.max(...ys) - y + frame.cardHeight,
  };
}

/**
 * How far apart a column's cards lie. It tightens to fit, the face-down cards first.
 * @param {Frame} frame
 * @param {number} down
 * @param {number} up
 */
export function columnSteps(frame, down, up) {
  const { cardWidth, strip } = frame;
  const room = Math.max(0, frame.bottom - frame.top - frame.cardHeight);
  const covered = Math.max(0, up - 1);
  // A tall screen has room to spare, which makes each card easier to hit and brings it to the thumb.
  const roomyUp = clamp(room / 15, strip * 1.04, strip * ROOMIEST[frame.size]);
  const roomyDown = clamp((room - 4 * frame.cardHeight) / 13, cardWidth * 0.13, cardWidth * 0.8);
  const leastDown = Math.min(
    Math.max(3, cardWidth * 0.05),
    roomyDown,
    room / (down + 2 * covered || 1),
  );
  const downStep = clamp((room - covered * roomyUp) / (down || 1), leastDown, roomyDown);
  const upStep = Math.min(roomyUp, (room - down * downStep) / (covered || 1));
  /** How much the indices shrink to stay whole. Past half, it is better to cut them off. */
  const squeeze = clamp(upStep / (strip * 0.96), 0.45, 1);
  const cramped = covered > 0 && upStep < Math.min(strip * 0.72, READABLE_STEP);
  return { downStep, upStep, squeeze, cramped };
}

/**
 * @param {Frame} frame
 * @param {number} column
 * @param {number} down
 * @param {number} up
 * @returns {Point[]}
 */
export function columnSpots(frame, column, down, up) {
  const { downStep, upStep } = columnSteps(frame, down, up);
  return Array.from({ length: down + up }, (_, index) => ({
    x: frame.columnX[column],
    y: Math.floor(
      frame.top + Math.min(index, down) * downStep + Math.max(0, index - down) * upStep,
    ),
  }));
}

/**
 * The face-up cards of a cramped column, fanned out over as many lanes as it takes to read them.
 * @param {Frame} frame
 * @param {number} column
 * @param {number} up
 * @returns {Point[]}
 */
export function fanSpots(frame, column, up) {
  const room = frame.bottom - frame.rowTop - frame.cardHeight;
  const lanes = Math.min(10, Math.ceil(up / (1 + Math.max(0, Math.floor(room / frame.strip)))));
  const perLane = Math.ceil(up / lanes);
  const step = Math.min(frame.strip * 1.3, room / Math.max(1, perLane - 1));
  const first = Math.min(column, 10 - lanes);
  return Array.from({ length: up }, (_, index) => ({
    x: frame.columnX[first + Math.floor(index / perLane)],
    y: Math.floor(frame.rowTop + (index % perLane) * step),
  }));
}

/**
 * Where a dragged card lands: the legal column that it overlaps most, or, after a near miss, the
 * best legal column within reach. Letting go over its own column puts it back.
 * @param {Frame} frame
 * @param {number} x the card's left edge
 * @param {number} from
 * @param {number[]} legal best first
 * @returns {number} a column, which is not among `legal` if none was near
 */
export function dropColumn(frame, x, from, legal) {
  /** @param {number} column */
  const distance = (column) => Math.abs(frame.columnX[column] - x);
  const nearest = clamp(Math.round((x - frame.columnX[0]) / frame.pitch), 0, 9);
  if (legal.includes(nearest) || distance(from) < frame.pitch * 0.35) return nearest;
  const reach = nearest === from ? frame.cardWidth * 0.8 : frame.pitch * 1.25;
  const overlapped = legal.find((column) => distance(column) < frame.cardWidth * 0.8);
  return overlapped ?? legal.find((column) => distance(column) < reach) ?? nearest;
}

/**
 * The column in whose lane a point lies, however far below its cards.
 * @param {Frame} frame
 * @param {Point} point
 */
export function columnAt({ columnX, cardWidth, pitch, top }, { x, y }) {
  const column = Math.floor((x - columnX[0] + (pitch - cardWidth) / 2) / pitch);
  return y >= top && column >= 0 && column < 10 ? column : null;
}
