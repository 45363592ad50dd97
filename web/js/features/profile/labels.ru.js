/** @type {typeof import("./labels.js").profileLabels} */
export default {
  tab: "Профиль",
  title: "Мои партии и профиль",
};
