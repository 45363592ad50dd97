import { count } from "./language.js";

/** @param {number} moves */
const within = (moves) => `за\u00a0${count(moves, "ход", "хода", "ходов").replace(" ", "\u00a0")}`;

/** @type {typeof import("./goals.js").goalWords} */
export default {
  turn: (moves) => `Откройте карту ${within(moves)}`,
  empty: (moves) => `Освободите столбец ${within(moves)}`,
  set: (moves) => `Соберите комплект ${within(moves)}`,
};
