// Card faces as SVG. Ranks and suits are paths, so they look the same on every device.

import { COURTS, GOLD, LIVERIES, OUTLINE, sash } from "./courts.js";

/**
 * The width of card that a face is drawn for: the smaller the card, the more of it its index takes.
 * Large print uses the faces of smaller cards, and only large print uses "tiny".
 * @typedef {"tiny" | "small" | "medium" | "large"} FaceSize
 */

/** A card is drawn 100 units wide and this many high. */
export const CARD_HEIGHT = 142;
/** How much of a card's top its rank and suit take up. */
export const STRIP = { tiny: 72, small: 54, medium: 37, large: 28 };

/** Suits, 20 units across and centred on the origin. @type {Record<string, string>} */
export const SUIT_PATHS = {
  S: "M0-10C2.6-5.8 9-2.6 9 2.3 9 7 3.6 8.4.9 4.7 1 7.2 1.9 8.9 3.6 10H-3.6C-1.9 8.9-1 7.2-.9 4.7-3.6 8.4-9 7-9 2.3-9-2.6-2.6-5.8 0-10Z",
  H: "M0 9.8C-2.6 5.2-9.6 1.2-9.6-4.1-9.6-10.2-1.8-11.2 0-5.2 1.8-11.2 9.6-10.2 9.6-4.1 9.6 1.2 2.6 5.2 0 9.8Z",
  D: "M0-10.4Q3.6-4.7 8.3 0 3.6 4.7 0 10.4-3.6 4.7-8.3 0-3.6-4.7 0-10.4Z",
  C: "M-1.3-1.5A4.35 4.35 0 1 1 1.3-1.5L1.8.2A4.35 4.35 0 1 1 1.2 3.9H.8C.9 7 1.7 8.9 3.4 10H-3.4C-1.7 8.9-.9 7-.8 3.9H-1.2A4.35 4.35 0 1 1-1.8.2Z",
};

/**
 * The centre lines of each index, 20 units high, with its width.
 * @type {Record<string, [number, string]>}
 */
const GLYPHS = {
  A: [14, "M0 20 7 0l7 20M2.4 14h9.2"],
  2: [12, "M.6 5C.6 1.8 3 0 6 0s5.4 2 5.4 5.2C11.4 10 3 14 .6 20H12"],
  3: [
    12,
    "M1 3.4C2 1.2 3.8 0 6 0c3 0 5 1.9 5 4.7S8.8 9.4 5.2 9.4c4 0 6.4 2 6.4 5.2S9.2 20 6 20C3.4 20 1.4 18.7.4 16.4",
  ],
  4: [13, "M9.8 20V0L0 14.5h13"],
  5: [
    12,
    "M10.8 0H2.2l-1 9.2C2.4 8 4 7.4 5.8 7.4c3.5 0 5.8 2.6 5.8 6.2S9.2 20 5.8 20C3.4 20 1.5 18.8.5 16.8",
  ],
  6: [
    12,
    "M10.4 1.6C9.4.6 8 0 6.6 0 2.6 0 .4 4 .4 11c0 6 2 9 5.7 9 3.3 0 5.6-2.6 5.6-6.1S9.4 8 6.2 8C3.4 8 1.2 9.8.5 12.5",
  ],
  7: [12, "M.2 0h11.6C7.7 6 5.2 12.5 4.6 20"],
  8: [12, "M6 9.2A5 4.6 0 1 1 6.01 9.2ZM6 9.2a5.8 5.4 0 1 0 .01 0Z"],
  9: [
    12,
    "M1.6 18.4C2.6 19.4 4 20 5.4 20c4 0 6.2-4 6.2-11 0-6-2-9-5.7-9C2.6 0 .3 2.6.3 6.1S2.6 12 5.8 12c2.8 0 5-1.8 5.7-4.5",
  ],
  T: [19, "M0 2.6 3 0v20M14 0c-3.6 0-5 4-5 10s1.4 10 5 10 5-4 5-10S17.6 0 14 0Z"],
  J: [11, "M5 0h5.5v14.4C10.5 18 8.5 20 5.3 20 2.4 20 .4 18.2 0 15.2"],
  Q: [15, "M7.2 0C2.4 0 0 4 0 10s2.4 10 7.2 10 7.2-4 7.2-10S12 0 7.2 0ZM8.4 14.4l6.4 6.8"],
  K: [13, "M.5 0v20M12.2 0 .5 12.6M4.8 8.4 13 20"],
  Т: [14, "M0 0h14M7 0v20"],
  Д: [16, "M0 21v-4h16v4M13.4 17V0H5c0 8-.6 13.4-3 17"],
  В: [13, "M.5 9.4h6a4.7 4.7 0 0 0 0-9.4h-6v20h6.7a5.3 5.3 0 0 0 0-10.6Z"],
};

/** @type {Record<string, string>} */
const CYRILLIC = { A: "Т", Q: "Д", J: "В" };

/**
 * Where the pips of each rank go: `pairs` on both sides and `middle` between, from -1 (top) to 1.
 */
const THIRD = 1 / 3;
/** @type {Record<string, {pairs: number[], middle: number[]}>} */
const PIPS = {
  2: { pairs: [], middle: [-1, 1] },
  3: { pairs: [], middle: [-1, 0, 1] },
  4: { pairs: [-1, 1], middle: [] },
  5: { pairs: [-1, 1], middle: [0] },
  6: { pairs: [-1, 0, 1], middle: [] },
  7: { pairs: [-1, 0, 1], middle: [-0.5] },
  8: { pairs: [-1, 0, 1], middle: [-0.5, 0.5] },
  9: { pairs: [-1, -THIRD, THIRD, 1], middle: [0] },
  T: { pairs: [-1, -THIRD, THIRD, 1], middle: [-2 * THIRD, 2 * THIRD] },
};

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function shape(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} suit @param {number} x @param {number} y @param {number} width */
function pip(suit, x, y, width, upsideDown = false) {
  const scale = width / 20;
  const transform = `translate(${x} ${y})scale(${scale} ${upsideDown ? -scale : scale})`;
  return shape("path", { d: SUIT_PATHS[suit], transform });
}

/** The other end of a card. @param {SVGElement} half */
const turned = (half) =>
  shape("g", { transform: `rotate(180 50 ${CARD_HEIGHT / 2})` }, [half.cloneNode(true)]);

/** @param {string} letter @param {string} suit @param {FaceSize} size */
function index(letter, suit, size) {
  const [width, d] = GLYPHS[letter];
  if (size === "tiny") {
    // The rank is drawn tall and narrow, since the suit needs the rest of the card's width.
    const across = Math.min(2.5, 41 / width);
    const transform = `translate(${28 - (width * across) / 2} 12)scale(${across} 2.5)`;
    return shape("g", {}, [shape("path", { d, transform, class: "rank" }), pip(suit, 76, 37, 43)]);
  }
  const height = STRIP[size] * 0.61;
  const scale = height / 20;
  const top = STRIP[size] * 0.23;
  const left = size === "small" ? 27 - (width * scale) / 2 : 7.5;
  // Where there are pips, the suit of the index is smaller, so that it is not counted with them.
  const suitWidth = height * (size === "large" ? 1 : 1.2);
  const suitX =
    size === "small" ? 63 + width / 2 : left + width * scale + height * 0.22 + suitWidth / 2;
  const transform = `translate(${left} ${top})scale(${scale})`;
  return shape("g", {}, [
    shape("path", { d, transform, class: "rank" }),
    pip(suit, suitX, top + height / 2, suitWidth),
  ]);
}

/** The frame of a double-ended court, which leaves two corners to the indices. */
const NOTCHED =
  "M8 28H41q5 0 5-5V8q0-3 3-3H92q3 0 3 3V111q0 3-3 3H59q-5 0-5 5v15q0 3-3 3H8q-3 0-3-3V31q0-3 3-3Z";
/** A smaller card shows one end of the figure, closer up. */
const CLOSE_UP = { tiny: "-16 -64 52 50", small: "-16 -64 52 50", medium: "-17 -67 54 60" };

/** @param {string} rank @param {string} suit @param {FaceSize} size */
function court(rank, suit, size) {
  const livery = LIVERIES[suit];
  const { behind, body, head } = COURTS[rank](livery);
  /** @param {import("./courts.js").Part[]} parts */
  const paths = (parts) => parts.map((part) => shape("path", part));
  const pen = { fill: "none", stroke: OUTLINE, "stroke-width": 0.7 };
  const half = shape("g", { transform: "translate(50 71)", ...pen }, [
    ...paths(size === "large" ? [...behind, ...body] : body),
    shape("g", { transform: "translate(10 -65.5)scale(.73)" }, paths(head)),
  ]);
  if (size === "large") {
    return [
      shape("path", { d: NOTCHED, fill: livery.wash, stroke: GOLD, "stroke-width": 0.9 }),
      half,
      turned(half),
      shape("g", { transform: "translate(50 71)", ...pen }, paths(sash(livery))),
      pip(suit, 50, 71, 10),
    ];
  }
  half.removeAttribute("transform");
  const frame = { x: 5, y: STRIP[size], width: 90, height: 137 - STRIP[size] };
  return [
    shape("rect", { ...frame, rx: 3, fill: livery.wash }),
    shape("svg", { ...frame, viewBox: CLOSE_UP[size], preserveAspectRatio: "xMidYMin slice" }, [
      half,
    ]),
  ];
}

/** @param {string} rank @param {string} suit @param {FaceSize} size */
function picture(rank, suit, size) {
  if (rank in COURTS) return court(rank, suit, size);
  const top = STRIP[size];
  const bottom = CARD_HEIGHT - (size === "large" ? top : 6);
  const middle = (top + bottom) / 2;
  if (size === "tiny" || size === "small")
    return [pip(suit, 50, middle, size === "tiny" ? 58 : 66)];
  if (rank === "A") {
    const ring = { cx: 50, cy: middle, class: "ring" };
    const beads = shape("circle", { ...ring, r: 37.5, class: "ring beads", pathLength: 48 });
    return [shape("circle", { ...ring, r: 34 }), beads, pip(suit, 50, middle, 46)];
  }
  const { pairs, middle: singles } = PIPS[rank];
  const width = pairs.length === 4 ? 19 : 24 - pairs.length;
  const reach = (bottom - top - width) / 2 - (pairs.length === 4 ? 0.5 : 2);
  /** @param {number} x @param {number} row */
  const at = (x, row) => pip(suit, x, middle + row * reach, width, row > 0);
  return [
    ...pairs.flatMap((row) => [at(26, row), at(74, row)]),
    ...singles.map((row) => at(50, row)),
  ];
}

/** A suit's sign by itself. @param {string} suit */
export const drawSuit = (suit) =>
  shape("svg", { viewBox: "0 0 22 22", class: `art suit-${suit}`, "aria-hidden": "true" }, [
    pip(suit, 11, 11, 20),
  ]);

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/**
 * A new drawing of a card's face, in two groups: the index, and the picture below it.
 * @param {string} card such as "TS"
 * @param {FaceSize} size
 * @param {boolean} cyrillic whether the indices are Т К Д В
 */
export function drawFace(card, size, cyrillic) {
  const [rank, suit] = card;
  const letter = (cyrillic && CYRILLIC[rank]) || rank;
  const key = letter + suit + size;
  let face = drawn.get(key);
  if (!face) {
    const corner = index(letter, suit, size);
    const rest = [...picture(rank, suit, size), ...(size === "large" ? [turned(corner)] : [])];
    face = shape("svg", { viewBox: `0 0 100 ${CARD_HEIGHT}`, class: `art suit-${suit}` }, [
      shape("g", { class: "picture" }, rest),
      shape("g", { class: "index" }, [corner]),
    ]);
    drawn.set(key, face);
  }
  return face.cloneNode(true);
}
