/** @type {typeof import("./labels.js").puzzleLabels} */
export default { tab: "Задачи" };
