/** @type {typeof import("./labels.js").raceLabels} */
export default {
  raceNow: "Быстрая гонка",
  raceNowNote: "На рейтинг, смотреть может любой",
  raceFriends: "Гонка с друзьями",
  raceFriendsNote: "Одна раздача, до восьми игроков",
  raceComputer: "Гонка с компьютером",
  raceComputerNote: "Три уровня, и он не подглядывает",
};
