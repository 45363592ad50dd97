/** @type {typeof import("./labels.js").dailyLabels} */
export default {
  tab: "Раздача дня",
  title: "Раздача дня",
  note: "Одна попытка и общий рейтинг",
  waiting: "Вас ждёт сегодняшняя раздача",
  giveUp: "Сдаться в этой попытке",
};
