/** @type {typeof import("./labels.js").challengeLabels} */
export default {
  create: "Бросить вызов другу",
  createNote: "Та же раздача против вашего времени",
  mine: "Мои вызовы",
  mineNote: "Кто уже сыграл и как",
  results: "Итоги вызова",
  giveUp: "Сдаться",
};
