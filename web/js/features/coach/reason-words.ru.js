import { count } from "../../i18n/language.js";
import { shortName } from "../../i18n/points.js";

/** @param {number} column */
const inColumn = (column) => `в столбце\u00a0${column + 1}`;
/** @param {number} moves */
const within = (moves) => (moves === 1 ? "одним ходом" : `за ${moves} хода`);
/** @param {number} n */
const byCards = (n) => (n === 1 ? "на одну карту" : `на ${count(n, "карту", "карты", "карт")}`);
/** @param {number} n */
const sets = (n) => (n === 1 ? "комплект" : count(n, "комплект", "комплекта", "комплектов"));
/** @param {number} n */
const emptyColumns = (n) =>
  n === 1
    ? "остался бы пустой столбец"
    : `осталось бы ${count(n, "пустой столбец", "пустых столбца", "пустых столбцов")}`;

/** @type {typeof import("./reason-words.js").reasonWords} */
export default {
  reasons: {
    set: ({ ours, theirs }) =>
      theirs
        ? `Компьютер собрал бы здесь ${sets(ours)}, а в партии собрано ${theirs}.`
        : `Компьютер сначала собрал бы ${sets(ours)}.`,
    turn: ({ column }) =>
      `Компьютер открыл бы карту ${inColumn(column)}, а в партии не открыто ни одной.`,
    earlyDeal: ({ column }) => `Прежде чем сдавать, компьютер открыл бы карту ${inColumn(column)}.`,
    empty: ({ ours, theirs }) =>
      `У компьютера ${emptyColumns(ours)}, а в партии\u00a0— ${theirs ? "только " + theirs : "ни одного"}.`,
    nextEmpty: ({ moves }) =>
      `После варианта компьютера можно ${within(moves)} освободить ещё один столбец, а в партии так быстро не выходит.`,
    nextTurn: ({ moves }) =>
      `После варианта компьютера можно ${within(moves)} открыть ещё одну карту, а в партии так быстро не выходит.`,
    suit: ({ more, card, parent }) =>
      `У компьютера в масть лежало бы ${byCards(more)} больше${more === 1 ? ":" : ", например"} ${shortName(card)} на ${shortName(parent)}.`,
    lastHidden: ({ column }) =>
      `Компьютер открыл бы последнюю закрытую карту ${inColumn(column)}: убрать её\u00a0— и столбец пуст.`,
    parent: ({ card, parent }) =>
      `В партии не осталось карты, на которую можно положить ${shortName(card)}, а компьютер оставил бы для этого ${shortName(parent)}.`,
    order: ({ fewer }) => `У компьютера не по порядку лежало бы ${byCards(fewer)} меньше.`,
  },
  played: "В партии:",
  better: "Компьютер:",
  showPlayed: "Показать, как было в партии",
  showBetter: "Показать вариант компьютера",
  deal: "сдача",
  line: (first, more, deals) =>
    `${first}${more ? " и ещё " + count(more, "ход", "хода", "ходов") : ""}${deals ? ", затем сдача" : ""}.`,
  puzzles: "Задачи из этой партии",
  puzzlesNote: "Всё это было возможно, но партия пошла иначе.",
  beforeMove: (move) => `Перед ходом ${move}`,
};
