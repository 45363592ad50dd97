/** @type {typeof import("./labels.js").profileLabels} */
export default {
  tab: "Профиль",
  title: "Мои партии и профиль",
  note: "Повторы, имя, другое устройство",
  menuItem: "Мои партии и профиль",
};
