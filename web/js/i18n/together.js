// The words that every page about playing together shares: the way around, people and links.

import { count, strings } from "./index.js";

const en = {
  sections: "Sections",
  nav: { play: "Play", race: "Race", daily: "Daily", live: "Live", me: "Profile" },
  together: "Play together",
  raceFriends: "Race friends",
  watchNote: "A live link to this game",
  raceFriendsNote: "The same deal for up to eight players",
  raceComputer: "Race the computer",
  raceComputerNote: "Three levels, and no peeking",
  daily: "Daily deal",
  dailyNote: "One attempt, one leaderboard",
  shareBoard: "Play on one board",
  shareBoardNote: "Invite friends into this game",
  live: "Live now",
  liveNote: "Watch games, join open races",
  me: "My games and profile",
  meNote: "Replays, your name, another device",
  replay: "Replay",
  watch: "Watch",
  more: "Show more",
  cancel: "Cancel",

  you: "you",
  yourself: "You",
  bot: "bot",
  computer: "Computer",
  levels: { easy: "easy", medium: "medium", hard: "hard" },
  deleted: "Deleted player",
  guest: "A guest",
  away: "offline",
  yourName: "Your name",
  anyName: "Optional",
  longName: "That name is too long. Try a shorter one.",
  blankName: "A name needs at least one visible character.",
  unprintableName: "That name has control characters. Type it anew.",

  link: { label: "Link", copy: "Copy", copied: "Link copied." },
  send: "Send…",
  qr: "QR code of the link",
  showQr: "QR code",
  loopback:
    "This address works only on this computer. For other devices, open Spider by its network address.",

  moves: (/** @type {number} */ n) => count(n, "move", "moves"),
  sets: (/** @type {number} */ n) => `${n} of 8 sets`,
  place: (/** @type {number} */ n) => {
    const form = new Intl.PluralRules("en", { type: "ordinal" }).select(n);
    return `${n}${form === "one" ? "st" : form === "two" ? "nd" : form === "few" ? "rd" : "th"} place`;
  },
};

export const w = strings(en, {
  sections: "Разделы",
  nav: { play: "Игра", race: "Гонка", daily: "Раздача дня", live: "В эфире", me: "Профиль" },
  together: "Играть вместе",
  raceFriends: "Гонка с друзьями",
  watchNote: "Ссылка на эту партию вживую",
  raceFriendsNote: "Одна раздача, до восьми игроков",
  raceComputer: "Гонка с компьютером",
  raceComputerNote: "Три уровня, и он не подглядывает",
  daily: "Раздача дня",
  dailyNote: "Одна попытка и общий рейтинг",
  shareBoard: "Общий стол",
  shareBoardNote: "Позвать друзей в эту партию",
  live: "Сейчас в эфире",
  liveNote: "Чужие партии и открытые гонки",
  me: "Мои партии и профиль",
  meNote: "Повторы, имя, другое устройство",
  replay: "Повтор",
  watch: "Смотреть",
  more: "Показать ещё",
  cancel: "Отмена",

  you: "вы",
  yourself: "Вы",
  bot: "бот",
  computer: "Компьютер",
  levels: { easy: "слабый", medium: "средний", hard: "сильный" },
  deleted: "Удалённый игрок",
  guest: "Гость",
  away: "не в сети",
  yourName: "Ваше имя",
  anyName: "Необязательно",
  longName: "Имя слишком длинное. Попробуйте покороче.",
  blankName: "В имени нужен хотя бы один видимый знак.",
  unprintableName: "В имени есть служебные символы. Наберите его заново.",

  link: { label: "Ссылка", copy: "Копировать", copied: "Ссылка скопирована." },
  send: "Отправить…",
  qr: "QR-код со ссылкой",
  showQr: "QR-код",
  loopback:
    "Этот адрес работает только на этом компьютере. Для других устройств откройте игру по сетевому адресу.",

  moves: (n) => count(n, "ход", "хода", "ходов"),
  sets: (n) => `собрано ${n} из 8`,
  place: (n) => `${n}-е место`,
});
