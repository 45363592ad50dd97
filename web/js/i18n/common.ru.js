import { count } from "./language.js";

/** @type {typeof import("./common.js").commonWords} */
export default {
  sections: "Разделы",
  together: "Играть вместе",
  replay: "Повтор",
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
  givenName: "Его придумает сервер",
  firstName: "Получить имя",
  anotherName: "Другое имя",
  namesAreGenerated: "Теперь имена здесь придумывает сервер, и ввести своё нельзя.",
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
  playTab: "Игра",
  texts: { rules: "Все правила", strategy: "Стратегия", about: "О сайте", privacy: "Ваши данные" },
};
