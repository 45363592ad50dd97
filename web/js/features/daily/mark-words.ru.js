import { count } from "../../i18n/language.js";

/** @type {typeof import("./mark-words.js").markWords} */
export default {
  computers: "Как сыграл компьютер",
  levels: { easy: "Слабый", medium: "Средний", hard: "Сильный" },
  lost: "Не выиграл",
  beaten: "Вы его обошли",
  played: (n) => `У этой раздачи ${count(n, "участник", "участника", "участников")}.`,
  order: "Порядок",
  byTime: "По времени",
  byMoves: "По ходам",
};
