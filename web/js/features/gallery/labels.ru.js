/** @type {typeof import("./labels.js").galleryLabels} */
export default {
  tab: "В эфире",
  title: "Сейчас в эфире",
  note: "Чужие партии и открытые гонки",
};
