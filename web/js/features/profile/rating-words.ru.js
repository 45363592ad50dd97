import { count } from "../../i18n/language.js";

/** @type {typeof import("./rating-words.js").ratingWords} */
export default {
  title: "Рейтинг",
  puzzles: "Задачи",
  races: (suits) => `Гонки, ${count(suits, "масть", "масти", "мастей")}`,
  puzzlesRated: (games) => `После ${count(games, "задачи", "задач", "задач")}`,
  raceRecord: (wins, games) =>
    `${count(wins, "победа", "победы", "побед")} в ${count(games, "гонке", "гонках", "гонках")}`,
  provisional: "ещё уточняется",
  start: "В начале",
};
