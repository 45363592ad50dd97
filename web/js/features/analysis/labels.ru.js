/** @type {typeof import("./labels.js").analysisLabels} */
export default {
  canIWin: "Ещё можно выиграть?",
  takeMeBack: "Назад к выигрышу",
};
