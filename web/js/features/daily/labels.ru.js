/** @type {typeof import("./labels.js").dailyLabels} */
export default {
  tab: "Раздача дня",
  title: "Раздача дня",
  waiting: "Вас ждёт сегодняшняя раздача",
  giveUp: "Сдаться в этой попытке",
};
