import { readFileSync } from "node:fs";

/** One of the files of cases that the server's tests use too. */
export const cases = (name) =>
  JSON.parse(readFileSync(new URL(`../../tests/cases/${name}.json`, import.meta.url), "utf8"));

/** A seeded source of whole numbers below a bound. */
export function randomInts(seed) {
  let state = seed;
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}

/** A position from ten columns with commas between them. A "?" is a face-down card. */
export const positionOf = (text) => ({
  columns: text.split(",").map((column) => {
    const cards = column.split(" ").filter(Boolean);
    const down = cards.filter((card) => card === "?").map(() => "KC");
    return { down, up: cards.slice(down.length) };
  }),
  stock: [],
  home: [],
});
