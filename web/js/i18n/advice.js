// The words of the solver's advice. An unknown verdict must never read as a lost one.

import { count, strings } from "./index.js";

const en = {
  canIWin: "Can I still win?",
  warning:
    "The solver looks at the hidden cards. This game, and any later one on this deal, is then marked as assisted and sets no record.",
  warningAfterEnd:
    "The solver looks at the hidden cards. This result stands, but any other game of yours on this deal that is unfinished, or started later, is marked as assisted.",
  check: "Ask the solver",
  cancel: "Not now",
  thinking: "Searching…",
  winnable: (/** @type {number} */ moves) =>
    `Yes. There is a win from here in ${count(moves, "move", "moves")}.`,
  lost: "No. Every way on from here has been tried, and none wins.",
  unknown: "The solver ran out of time. It found no win, but there may still be one.",
  unavailable: "The solver is not available just now. Try again in a minute.",
  showMe: "Show me",
  keepPlaying: "Keep playing",
  takeMeBack: "Take me back",
  tookBack: (/** @type {number} */ moves) =>
    moves
      ? `Went back ${count(moves, "move", "moves")}. The game can be won from here.`
      : "The game can be won from right here.",

  winningLine: "Winning line",
  stepBack: "Step back",
  stepForward: "Step forward",
  autoplay: "Play the moves",
  pause: "Pause",
  progress: (/** @type {number} */ done, /** @type {number} */ all) => `${done} of ${all}`,
  canFinish: "Every card is face up, and the win is certain.",
  finish: "Finish",

  review: "Review the game",
  verdicts: { winnable: "Winnable", lost: "Lost", unknown: "Unknown" },
  position: "Position",
  theStart: "The start",
  move: (/** @type {number} */ n) => `Move ${n}`,
  aDeal: "a deal from the stock",
  neverLost: "The game was winnable after every move.",
  lostAt: (/** @type {number} */ move) => `The game was lost at move ${move}.`,
  winnableUntil: (/** @type {number} */ move) =>
    move ? `A win is proven up to move ${move}.` : "A win is proven only from the start.",
  lostFrom: (/** @type {number} */ move) =>
    move ? `From move ${move} on, there was none.` : "This deal could not be won at all.",
  nothingProven: "The solver could not decide these positions in time.",
};

export const a = strings(en, {
  canIWin: "Ещё можно выиграть?",
  warning:
    "Компьютер посмотрит закрытые карты. Эта партия и все следующие с той же раздачей получат пометку «с\u00a0помощью» и не пойдут в рекорды.",
  warningAfterEnd:
    "Компьютер посмотрит закрытые карты. Этот результат останется в силе, но ваши незаконченные и будущие партии с той же раздачей получат пометку «с\u00a0помощью».",
  check: "Спросить",
  cancel: "Не сейчас",
  thinking: "Идёт поиск…",
  winnable: (moves) => `Да. Отсюда можно выиграть за ${count(moves, "ход", "хода", "ходов")}.`,
  lost: "Нет. Проверены все продолжения, и ни одно не выигрывает.",
  unknown: "Компьютеру не хватило времени. Выигрыш не найден, но он может быть.",
  unavailable: "Компьютер сейчас не может ответить. Попробуйте через минуту.",
  showMe: "Показать",
  keepPlaying: "Играть дальше",
  takeMeBack: "Назад к выигрышу",
  tookBack: (moves) =>
    moves
      ? `Вернулись на ${count(moves, "ход", "хода", "ходов")}. Отсюда можно выиграть.`
      : "Выиграть можно прямо отсюда.",

  winningLine: "Путь к победе",
  stepBack: "Шаг назад",
  stepForward: "Шаг вперёд",
  autoplay: "Показать ходы подряд",
  pause: "Пауза",
  progress: (done, all) => `${done} из ${all}`,
  canFinish: "Все карты открыты, победа обеспечена.",
  finish: "Доиграть",

  review: "Разбор партии",
  verdicts: { winnable: "Можно выиграть", lost: "Проиграно", unknown: "Неизвестно" },
  position: "Позиция",
  theStart: "Начало",
  move: (n) => `Ход ${n}`,
  aDeal: "сдача из запаса",
  neverLost: "Выигрыш сохранялся после каждого хода.",
  lostAt: (move) => `Партия проиграна на ${move}-м ходу.`,
  winnableUntil: (move) =>
    move
      ? `Выигрыш доказан до ${move}-го хода включительно.`
      : "Выигрыш доказан только для начальной позиции.",
  lostFrom: (move) =>
    move ? `С ${move}-го хода его уже не было.` : "Эту раздачу выиграть было нельзя.",
  nothingProven: "Компьютер не успел оценить эти позиции.",
});
