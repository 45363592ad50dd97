/** @type {typeof import("./labels.js").sharingLabels} */
export default {
  shareBoard: "Общий стол",
  shareBoardNote: "Позвать друзей в эту партию",
  watchNote: "Ссылка на эту партию вживую",

  watchTitle: "Позвать зрителей",
};
