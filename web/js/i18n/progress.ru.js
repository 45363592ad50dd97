/** @type {typeof import("./progress.js").progressWords} */
export default {
  title: "Ход партии",
  sets: "Собрано",
  turned: "Открыто карт",
  dealsLeft: "Осталось сдач",
  outOf: (all) => `из ${all}`,
};
