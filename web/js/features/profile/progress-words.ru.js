import { count } from "../../i18n/language.js";

/** @type {typeof import("./progress-words.js").progressWords} */
export default {
  title: "Успехи",
  winRate: "Доля побед",
  time: "Время победы",
  accuracy: "Точность",
  noValue: "нет данных",
  covers: (games, day) => `${count(games, "партия", "партии", "партий")}, последняя\u00a0— ${day}`,
  rating: (games) => `Оцениваем ещё ${games}…`,
  tooFew: "Графики побед, времени и точности появятся после двух партий.",
  cleanStreak: "Чистых побед подряд",
  bestCleanStreak: "Лучшая чистая серия",
  cleanNote: "Чистая победа\u00a0— без отмен, подсказок и другой помощи.",
};
