import { count } from "./language.js";

/** @type {typeof import("./crowd.js").crowdWords} */
export default {
  reactionsTitle: "Реакции",
  reactions: {
    like: "Класс",
    clap: "Аплодисменты",
    wow: "Ого",
    laugh: "Смех",
    think: "Хм",
    fire: "Огонь",
  },
  whoIsHere: "Кто здесь",
  players: "Играют",
  watchers: "Смотрят",
  nobody: "Зрителей пока нет.",
  others: (n) => `и ещё ${n}`,
  guests: (n) => count(n, "гость", "гостя", "гостей"),
  showReactions: "Показывать реакции",
  showSuggestions: "Показывать советы зрителей",
  slowDown: "Не так часто. Попробуйте через несколько секунд.",
  chance: "Шанс на победу",
  chanceNote: "Как часто компьютер выигрывает в такой позиции, видя только открытые карты",
  blind: "Карты пока скрыты.",
};
