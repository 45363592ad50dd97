import { count } from "./language.js";

/** @param {number} moves */
const within = (moves) =>
  moves === 1 ? "Одним ходом" : `За ${count(moves, "ход", "хода", "ходов")}`;

/** @type {typeof import("./lines.js").lineWords} */
export default {
  purposes: {
    wins: ({ moves }) => `${within(moves)} можно выиграть.`,
    collects_set: ({ moves }) => `${within(moves)} можно собрать комплект.`,
    empties_column: ({ moves, column }) =>
      `${within(moves)} можно освободить столбец\u00a0${column}.`,
    turns_card: ({ moves, column }) =>
      `${within(moves)} можно открыть карту в столбце\u00a0${column}.`,
    joins_run: ({ moves, cards }) =>
      `${within(moves)} можно соединить ${count(cards, "карту", "карты", "карт")} одной масти.`,
    fills_column: ({ moves, column }) => `${within(moves)} можно занять столбец\u00a0${column}.`,
    builds: ({ moves, column }) => `${within(moves)} можно достроить столбец\u00a0${column}.`,
    deal: () => "Пора сдавать.",
  },
  thenDeal: "Затем\u00a0— сдать.",
  show: "Показать",
  previewing: "Это только показ: карты вернутся на место.",
  aDeal: "Сдача из запаса.",
};
