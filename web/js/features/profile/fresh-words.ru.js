import { count } from "../../i18n/language.js";

/** @type {typeof import("./fresh-words.js").freshWords} */
export default {
  offer: "Начать счёт заново…",
  title: "Начать счёт заново?",
  note: "Статистика, рекорды и графики для этого числа мастей обнулятся навсегда. Партии останутся в истории. Уже начатая партия в счёт не пойдёт.",
  reset: "Обнулить",
  done: (suits) => `Статистика обнулена: ${count(suits, "масть", "масти", "мастей")}.`,
};
