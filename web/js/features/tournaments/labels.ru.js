/** @type {typeof import("./labels.js").tournamentLabels} */
export default {
  title: "Турниры",
  note: "Провести свой или войти по коду",
};
