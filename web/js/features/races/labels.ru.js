/** @type {typeof import("./labels.js").raceLabels} */
export default {
  raceFriends: "Гонка с друзьями",
  raceFriendsNote: "Одна раздача, до восьми игроков",
  raceComputer: "Гонка с компьютером",
  raceComputerNote: "Три уровня, и он не подглядывает",
};
