// Works out which card went where between two states. The server names no card by id, so the
// answer comes from what stayed, what left and what arrived.

/**
 * What the renderer needs of a state. A null card is one whose face is not known.
 * @typedef {object} View
 * @property {{down: number, up: (string | null)[]}[]} columns
 * @property {number} deals_left
 * @property {(string | null)[]} home
 * @property {unknown} [targets] null in a blind view
 */

/** Piles 0 to 9 are the columns. */
export const STOCK = 10;
export const HOME = 11;

/** The faces that each pile should hold, deepest first. @param {View} view */
export function facesOf(view) {
  /** @param {number} count @returns {(string | null)[]} */
  const backs = (count) => Array(count).fill(null);
  return [
    ...view.columns.map(({ down, up }) => [...backs(down), ...up]),
    backs(view.deals_left * 10),
    view.home.flatMap((suit) => [..."A23456789TJQK"].map((rank) => suit && rank + suit)),
  ];
}

/**
 * Rearranges the same cards into new piles, moving as few as possible.
 * @template {{face: string | null}} Card
 * @param {Card[][]} piles
 * @param {(string | null)[][]} wanted holds as many cards as `piles`
 * @returns {Card[][]}
 */
export function rearrange(piles, wanted) {
  /** @type {Card[]} */
  const loose = [];
  const next = piles.map((pile, place) => {
    const faces = wanted[place];
    const differs = pile.findIndex(
      ({ face }, i) => i >= faces.length || (face && faces[i] && face !== faces[i]),
    );
    if (differs < 0) return [...pile];
    loose.push(...(place === STOCK ? pile.slice(differs).reverse() : pile.slice(differs)));
    return pile.slice(0, differs);
  });

  // Home chooses first, so that a dealt card is not mistaken for its twin in a finished set.
  const places = [HOME, ...Array(10).keys(), STOCK];
  /** @type {((card: Card, face: string | null) => boolean)[]} */
  const matches = [
    (card, face) => face !== null && card.face === face,
    (card) => !card.face,
    () => true,
  ];
  for (const match of matches) {
    for (const place of places) {
      wanted[place].forEach((face, index) => {
        const found = next[place][index] ? -1 : loose.findIndex((card) => match(card, face));
        if (found >= 0) [next[place][index]] = loose.splice(found, 1);
      });
    }
  }
  return next;
}
