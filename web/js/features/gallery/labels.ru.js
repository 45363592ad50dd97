/** @type {typeof import("./labels.js").galleryLabels} */
export default {
  title: "Сейчас в эфире",
  note: "Чужие партии и открытые гонки",
};
