// Writes web/img/cards.svg, the faces that the text pages show, from the game's own card art.
// Run `node tools/card_pictures.js` after a change to that art.

import { readFileSync, writeFileSync } from "node:fs";
import { CARD_HEIGHT, drawFace } from "../web/js/board/art.js";

const tokens = readFileSync(new URL("../web/css/tokens.css", import.meta.url), "utf8");
const [, RING] = /--card-ring: (#\w+)/.exec(tokens);
// A page's style sheet does not reach into this file, so these stand in for the rules of board.css.
const STYLES = {
  rank: { fill: "none", stroke: "currentColor", "stroke-width": 3.5 },
  ring: { fill: "none", stroke: RING, "stroke-width": 0.8 },
  beads: { "stroke-width": 1.8, "stroke-dasharray": "0 1" },
};

/** As much of an element as the art uses. */
class Shape {
  constructor(tag, attributes = {}, children = []) {
    Object.assign(this, { tag, attributes, children });
  }
  setAttribute(name, value) {
    this.attributes[name] = value.replace(/(\.\d{3})\d+/g, "$1");
  }
  removeAttribute(name) {
    delete this.attributes[name];
  }
  append(...children) {
    this.children.push(...children);
  }
  cloneNode() {
    return new Shape(this.tag, { ...this.attributes }, [...this.children]);
  }
  toString() {
    const { class: classes = "", ...plain } = this.attributes;
    const all = Object.assign(plain, ...classes.split(" ").map((name) => STYLES[name]));
    const attributes = Object.entries(all).map(([name, value]) => ` ${name}="${value}"`);
    return `<${this.tag}${attributes.join("")}>${this.children.join("")}</${this.tag}>`;
  }
}
globalThis.document = { createElementNS: (_, tag) => new Shape(tag) };

function face(card, size, cyrillic) {
  const id = `${size}-${card}${cyrillic ? "-ru" : ""}`;
  const ends = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return new Shape("g", { id, ...ends }, drawFace(card, size, cyrillic).children);
}

// The texts' examples are all games of spades and hearts.
const faces = ["small", "medium"].flatMap((size) =>
  [..."A23456789TJQK"].flatMap((rank) =>
    [..."SH"].flatMap((suit) => [
      face(rank + suit, size, false),
      ...("AJQ".includes(rank) ? [face(rank + suit, size, true)] : []),
    ]),
  ),
);
const opening = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 ${CARD_HEIGHT}">`;
const file = new URL("../web/img/cards.svg", import.meta.url);
writeFileSync(file, `${opening}<defs>\n${faces.join("\n")}\n</defs></svg>\n`);
