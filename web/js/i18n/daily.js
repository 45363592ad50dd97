// The words of the daily deal.

import { count, strings } from "./index.js";

const en = {
  nextIn: (/** @type {string} */ time) => `New deals in ${time}`,
  previousDay: "Previous day",
  nextDay: "Next day",
  day: "Day",
  today: "Back to today",
  todayNote:
    "Everyone gets the same winnable deals. You have one attempt at each, and its clock runs from your first move without a pause.",
  pastNote: "This day is over. You can play its deals as often as you like, unranked.",
  streak: "Days in a row",
  bestStreak: "Longest streak",
  notPlayed: "Not played",
  underWay: "Under way",
  gaveUp: "Given up",
  resume: "Continue",
  leaderboard: "Leaderboard",
  bots: "Show the bots’ ranking",
  nobodyYet: "Nobody has won this deal yet. Be the first!",
  nobody: "Nobody won this deal on its day.",
  noBots: "No bot has won this deal.",
  unranked: "unranked",
  share: "Share the result",
  result: "Your result",
  copy: "Copy",
  copied: "Result copied.",
  tooLate: "The day ended first, so this win is not ranked.",
  streakOf: (/** @type {number} */ n) => `${count(n, "day", "days")} in a row`,
  brag: (/** @type {string} */ day, /** @type {string} */ suits) =>
    `Spider, the daily deal of ${day}, ${suits}`,
  giveUpTitle: "Give up this attempt?",
  giveUpNote:
    "There is no second attempt at this deal today. Afterwards you can watch how others played it.",
  giveUp: "Give up",
  hintTitle: "Take a hint?",
  hintNote:
    "This attempt will be marked “with hints”, and will rank after every win without them. That cannot be undone.",
  takeHint: "Show the hint",
  noHint: "Play without",
  hinted: "with hints",
};

export const d = strings(en, {
  nextIn: (time) => `Новые раздачи через ${time}`,
  previousDay: "Предыдущий день",
  nextDay: "Следующий день",
  day: "День",
  today: "К сегодняшней",
  todayNote:
    "Раздачи у всех одинаковые и решаемые. На каждую — одна попытка; время идёт с первого хода и без пауз.",
  pastNote: "Этот день уже прошёл. Его раздачи можно играть сколько угодно, но вне зачёта.",
  streak: "Дней подряд",
  bestStreak: "Лучшая серия",
  notPlayed: "Не сыграна",
  underWay: "Партия идёт",
  gaveUp: "Вы сдались",
  resume: "Продолжить",
  leaderboard: "Рейтинг",
  bots: "Показать рейтинг ботов",
  nobodyYet: "Эту раздачу ещё никто не выиграл. Первое место свободно!",
  nobody: "В тот день эту раздачу никто не выиграл.",
  noBots: "Боты эту раздачу не выигрывали.",
  unranked: "вне зачёта",
  share: "Поделиться",
  result: "Ваш результат",
  copy: "Копировать",
  copied: "Результат скопирован.",
  tooLate: "День закончился раньше, поэтому победа идёт вне зачёта.",
  streakOf: (n) => `${count(n, "день", "дня", "дней")} подряд`,
  brag: (day, suits) => `«Паук», раздача дня за ${day}, ${suits}`,
  giveUpTitle: "Сдаться?",
  giveUpNote:
    "Второй попытки на эту раздачу сегодня не будет. Зато можно будет посмотреть, как её играли другие.",
  giveUp: "Сдаться",
  hintTitle: "Взять подсказку?",
  hintNote:
    "Попытка получит пометку «с подсказками» и встанет в рейтинге ниже всех побед без них. Отменить это нельзя.",
  takeHint: "Подсказать",
  noHint: "Не нужно",
  hinted: "с подсказками",
});
