import { count } from "./language.js";

/** @type {typeof import("./points.js").pointWords} */
export default {
  move: (card, onto) => (onto ? `${card} на ${onto}` : `${card} в пустой столбец`),
  sentence: (move, effects) => `${move}: ${effects.join(", и ")}.`,
  gains: {
    set: () => "комплект собран",
    turn: () => "освобождается закрытая карта",
    empty: () => "освобождается столбец",
    join: (run) => `получается ряд из\u00a0${count(run, "карты", "карт", "карт")}`,
    fill: () => "перед сдачей его надо занять",
  },
  another: (name, [rank]) => `${"AJK".includes(rank) ? "другого" : "другую"} ${name}`,
  frees: (freed, taker) =>
    taker ? `на ${freed} можно будет положить ${taker}` : `${freed} теперь можно взять`,
};
