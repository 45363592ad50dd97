// The words of the profile, of the history in it, and of moving to another device.

import { strings } from "./index.js";

const en = {
  noAccount: "No account needed",
  save: "Save",
  saved: "Name saved.",
  nameNote: "Rivals, watchers and the daily leaderboard see this name.",
  history: "History",
  games: "Games",
  races: "Races",
  noGames: "No games yet.",
  noRaces: "No races yet.",
  kinds: {
    deal: "Game",
    custom: "Own position",
    fork: "Played on",
    import: "Imported",
    guess: "Typed in",
    race: "Race",
    daily: "Daily deal",
  },
  friendsBoard: "A friend’s board",
  cleared: "Finished",
  wonIn: (/** @type {string} */ time) => `Won in ${time}`,
  ended: "Ended",
  phases: {
    lobby: "Gathering",
    countdown: "Starting",
    running: "Under way",
    finished: "Called off",
  },
  against: (/** @type {string} */ names) => `with ${names}`,

  transfer: "Continue on another device",
  transferNote:
    "Scan the code or open the link on your other device. It will play as you, with your games and statistics.",
  transferWarning: "Whoever opens this link becomes you, so show it to nobody else.",
  worksFor: (/** @type {string} */ time) => `It works once, for another ${time}.`,
  expired: "This link has expired.",
  spent: "This link has been used, or a newer one has replaced it.",
  renew: "Make a new link",
  openFile: "Open a game from a file",
  remove: "Delete my data",
  removeTitle: "Delete your data?",
  removeNote:
    "Your name, games, replays, statistics and daily results will be deleted from this server, on all your devices. This cannot be undone.",
  removeForGood: "Delete for good",
  removed: "Your data has been deleted.",

  arrival: "Continue here",
  leavesGames: "That player’s games will no longer be listed here.",
  ownLinkOnly: "Go on only if you made this link yourself.",
  proceed: "Continue on this device",
  welcome: (/** @type {string} */ name) => `Welcome back, ${name}!`,
  deadLink:
    "This link has expired or was used already. Make a new one in the profile on your other device.",
};

export const f = strings(en, {
  noAccount: "Регистрация не нужна",
  save: "Сохранить",
  saved: "Имя сохранено.",
  nameNote: "Это имя видят соперники и зрители, оно же попадает в рейтинг дня.",
  history: "История",
  games: "Партии",
  races: "Гонки",
  noGames: "Партий пока нет.",
  noRaces: "Гонок пока не было.",
  kinds: {
    deal: "Партия",
    custom: "Своя позиция",
    fork: "Доигрывание",
    import: "Из файла",
    guess: "По записи",
    race: "Гонка",
    daily: "Раздача дня",
  },
  friendsBoard: "Общий стол",
  cleared: "Финиш",
  wonIn: (time) => `Победа за ${time}`,
  ended: "Завершена",
  phases: { lobby: "Идёт сбор", countdown: "Стартует", running: "Идёт", finished: "Не состоялась" },
  against: (names) => `соперники: ${names}`,

  transfer: "Продолжить на другом устройстве",
  transferNote:
    "Отсканируйте код или откройте ссылку на другом устройстве. Там появятся ваши партии и статистика.",
  transferWarning: "Кто откроет эту ссылку, тот войдёт под вашим именем. Никому её не показывайте.",
  worksFor: (time) => `Ссылка одноразовая и действует ещё ${time}.`,
  expired: "Срок этой ссылки истёк.",
  spent: "Эта ссылка уже использована или заменена новой.",
  renew: "Создать новую",
  openFile: "Открыть партию из файла",
  remove: "Удалить мои данные",
  removeTitle: "Удалить ваши данные?",
  removeNote:
    "Имя, партии, повторы, статистика и результаты раздач дня будут удалены с сервера — для всех ваших устройств. Вернуть их будет нельзя.",
  removeForGood: "Удалить навсегда",
  removed: "Ваши данные удалены.",

  arrival: "Продолжить здесь",
  leavesGames: "Партии этого игрока пропадут из здешнего списка.",
  ownLinkOnly: "Продолжайте, только если вы сами создали эту ссылку.",
  proceed: "Продолжить на этом устройстве",
  welcome: (name) => `С возвращением, ${name}!`,
  deadLink: "Ссылка устарела или уже использована. Создайте новую в профиле на другом устройстве.",
});
