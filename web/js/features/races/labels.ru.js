/** @type {typeof import("./labels.js").raceLabels} */
export default {
  raceNow: "Быстрая гонка",
  raceNowNote: "На рейтинг. Идёт в эфир, смотреть может любой",
  noRaces: "Гонок нет: на этом сервере выключен решатель",
  raceFriends: "Гонка с друзьями",
  raceFriendsNote: "Одна раздача, до восьми игроков",
  raceComputer: "Гонка с компьютером",
  raceComputerNote: "Три уровня, и он не подглядывает",
};
