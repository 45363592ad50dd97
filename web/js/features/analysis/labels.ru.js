/** @type {typeof import("./labels.js").analysisLabels} */
export default {
  canIWin: "Ещё можно выиграть?",

  review: "Разбор партии",
  takeMeBack: "Назад к выигрышу",
};
