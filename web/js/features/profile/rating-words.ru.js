import { count } from "../../i18n/language.js";

/** @type {typeof import("./rating-words.js").ratingWords} */
export default {
  title: "Рейтинг",
  puzzles: "Задачи",
  races: (suits) => `Гонки, ${count(suits, "масть", "масти", "мастей")}`,
  puzzlesRated: (games) => `После ${count(games, "задачи", "задач", "задач")}`,
  racesRated: (games) => `После ${count(games, "гонки", "гонок", "гонок")}`,
  provisional: "ещё уточняется",
  start: "В начале",
};
