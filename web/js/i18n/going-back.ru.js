import { count } from "./language.js";

/** @type {typeof import("./going-back.js").backWords} */
export default {
  timeline: "Лента ходов",
  menuItem: "Отмотать ходы назад",
  moveOf: (move, last) => `Ход ${move} из ${last}`,
  atDeal: "перед сдачей",
  atSet: "собран комплект",
  atBookmark: "ваша закладка",
  beforeDeal: "Назад, до сдачи",
  bookmark: "Закладка",
  noMoves: "Ходов ещё не было.",
  doIt: (n) => `Перенести за\u00a0${count(n, "ход", "хода", "ходов")}`,
};
