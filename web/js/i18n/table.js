// The words of the table and of the page around it.

import { count, strings } from "./index.js";

/** @param {string} card */
const rankOf = (card) => "A23456789TJQK".indexOf(card[0]);
/** @param {string} card */
const suitOf = (card) => "SHDC".indexOf(card[1]);

/** @type {Record<import("../net/protocol.js").Hint["reason"], string>} */
const reasons = {
  turns_card: "This turns a card over.",
  collects_set: "This completes a set.",
  empties_column: "This empties a column.",
  joins_run: "This joins a run of one suit.",
  builds: "This puts cards in order.",
  prepares: "This prepares a stronger move.",
  fills_column: "Fill the empty column, so that you can deal.",
  deal: "Time to deal.",
};

const en = {
  name: "Spider Solitaire",
  table: "Card table",
  controls: "Game controls",
  menu: "Menu",
  newGame: "New game",
  together: "Together",
  help: "Rules and statistics",
  deal: "Deal",
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  close: "Close",
  retry: "Try again",
  notLoaded: "Part of the page did not load.",
  reload: "Reload",
  play: "Play",
  time: "Time",
  moves: "Moves",
  winnable: "Winnable",
  assisted: "Assisted",
  difficulty: { easy: "Easy", medium: "Medium", hard: "Hard" },
  suits: (/** @type {number} */ n) => count(n, "suit", "suits"),
  dealsLeft: (/** @type {number} */ n) => `${count(n, "deal", "deals")} left`,
  watchers: (/** @type {number} */ n) => `${n} watching`,
  offline: "Offline. Reconnecting…",
  unsent: (/** @type {number} */ n) => `${count(n, "move", "moves")} not saved yet.`,
  gone: "This game no longer exists.",
  leftGame: "New game dealt.",
  goBack: "Back to the last one",

  card: (/** @type {string} */ card) =>
    `${"ace two three four five six seven eight nine ten jack queen king".split(" ")[rankOf(card)]} of ${["spades", "hearts", "diamonds", "clubs"][suitOf(card)]}`,
  hiddenCard: "hidden card",
  column: (/** @type {number} */ column) => `Column ${column + 1}`,
  faceDown: (/** @type {number} */ n) => `${n} face down`,
  empty: "empty",
  run: (/** @type {string} */ card, /** @type {number} */ n) =>
    n > 1 ? `${card}, run of ${n}` : card,
  summary: (/** @type {number} */ sets, /** @type {number} */ deals) =>
    `Home: ${sets} of 8 sets. Stock: ${count(deals, "deal", "deals")}.`,
  keysHelp: "Arrow keys choose a card, and Enter moves it to the best place.",
  moved: (/** @type {string} */ run, /** @type {number} */ from, /** @type {number} */ to) =>
    `${run}: from column ${from + 1} to column ${to + 1}.`,
  turned: (/** @type {string} */ card) => `Turned over: ${card}.`,
  dealt: (/** @type {string} */ cards) => `Dealt: ${cards}.`,
  undone: "Move undone.",
  redone: "Move redone.",
  collected: (/** @type {number} */ sets) => `Set complete: ${sets} of 8.`,
  picked: (/** @type {string} */ run, /** @type {string} */ columns) =>
    `${run} can go to: ${columns}.`,
  nowhere: "That card has nowhere to go.",
  noHint: "No way forward is in sight.",
  reasons,
};

export const t = strings(en, {
  name: "Пасьянс «Паук»",
  table: "Игровой стол",
  controls: "Управление игрой",
  menu: "Меню",
  newGame: "Новая игра",
  together: "Вместе",
  help: "Правила и статистика",
  deal: "Сдать",
  undo: "Отменить",
  redo: "Вернуть",
  hint: "Подсказка",
  close: "Закрыть",
  retry: "Повторить",
  notLoaded: "Часть страницы не загрузилась.",
  reload: "Обновить",
  play: "Играть",
  time: "Время",
  moves: "Ходы",
  winnable: "Решаемая",
  assisted: "С помощью",
  difficulty: { easy: "Лёгкая", medium: "Средняя", hard: "Трудная" },
  suits: (n) => count(n, "масть", "масти", "мастей"),
  dealsLeft: (n) => `в запасе ${count(n, "сдача", "сдачи", "сдач")}`,
  watchers: (n) => count(n, "зритель", "зрителя", "зрителей"),
  offline: "Нет связи. Подключаемся…",
  unsent: (n) => `Ещё не сохранено ходов: ${n}.`,
  gone: "Этой партии больше нет.",
  leftGame: "Новая раздача.",
  goBack: "Вернуться к прошлой",

  card: (card) =>
    `${"туз двойка тройка четвёрка пятёрка шестёрка семёрка восьмёрка девятка десятка валет дама король".split(" ")[rankOf(card)]} ${["пик", "червей", "бубен", "треф"][suitOf(card)]}`,
  hiddenCard: "скрытая карта",
  column: (column) => `Столбец ${column + 1}`,
  faceDown: (n) => count(n, "закрытая карта", "закрытые карты", "закрытых карт"),
  empty: "пусто",
  run: (card, n) => (n > 1 ? `${card}, ${count(n, "карта", "карты", "карт")} подряд` : card),
  summary: (sets, deals) =>
    `Дом: ${sets} из 8 комплектов. Запас: ${count(deals, "сдача", "сдачи", "сдач")}.`,
  keysHelp: "Стрелки выбирают карту, Enter переносит её на лучшее место.",
  moved: (run, from, to) => `${run}: из столбца ${from + 1} в столбец ${to + 1}.`,
  turned: (card) => `Открыта карта: ${card}.`,
  dealt: (cards) => `Сданы: ${cards}.`,
  undone: "Ход отменён.",
  redone: "Ход возвращён.",
  collected: (sets) => `Комплект собран: ${sets} из 8.`,
  picked: (run, columns) => `${run}. Подходят столбцы: ${columns}.`,
  nowhere: "Эту карту некуда положить.",
  noHint: "Полезных ходов не видно.",
  reasons: {
    turns_card: "Этот ход открывает карту.",
    collects_set: "Этот ход собирает комплект.",
    empties_column: "Этот ход освобождает столбец.",
    joins_run: "Этот ход соединяет карты одной масти.",
    builds: "Этот ход выстраивает карты по порядку.",
    prepares: "Этот ход готовит более сильный.",
    fills_column: "Заполните пустой столбец, чтобы можно было сдать.",
    deal: "Пора сдавать.",
  },
});

/** @param {string | null | undefined} card */
export const cardName = (card) => (card ? t.card(card) : t.hiddenCard);
