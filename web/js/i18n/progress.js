// The words of a game whose cards are hidden from the viewer.

import { strings } from "./index.js";

const en = {
  title: "Progress",
  sets: "Sets",
  turned: "Cards turned",
  dealsLeft: "Deals left",
  outOf: (/** @type {number} */ all) => `of ${all}`,
};

export const words = strings(en, {
  title: "Ход партии",
  sets: "Собрано",
  turned: "Открыто карт",
  dealsLeft: "Осталось сдач",
  outOf: (all) => `из ${all}`,
});
