/** @type {typeof import("./labels.js").replayLabels} */
export default {
  replay: "Посмотреть повтор",
  review: "Разбор партии",
};
