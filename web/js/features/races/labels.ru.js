/** @type {typeof import("./labels.js").raceLabels} */
export default {
  tab: "Гонка",
  raceFriends: "Гонка с друзьями",
  raceFriendsNote: "Одна раздача, до восьми игроков",
  raceComputer: "Гонка с компьютером",
  raceComputerNote: "Три уровня, и он не подглядывает",
};
