import { count } from "./language.js";

/** @type {typeof import("./wins.js").winWords} */
export default {
  clean: "Чистая победа",
  cleanMark: "чистая",
  noHelp: "без отмен и подсказок",
  helped: "С помощью",
  withHelp: "с помощью",
  undos: (n) => count(n, "отмена", "отмены", "отмен"),
  hints: (n) => count(n, "подсказка", "подсказки", "подсказок"),
  solver: "компьютер",
  partner: "напарник",
  elsewhere: "ходы из другой партии",
  noRecord: "Победа с компьютером не идёт в рекорды.",
};
