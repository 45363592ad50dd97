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
  n === 1 ? "пустой столбец" : count(n, "пустой столбец", "пустых столбца", "пустых столбцов");
/** @param {number} n */
const only = (n) => (n ? `только ${n}` : "ни одного");

/** @type {typeof import("./reason-words.js").reasonWords} */
export default {
  reasons: {
    set: ({ ours, theirs }) =>
      theirs ? `собрал бы ${sets(ours)}, а не ${theirs}` : `сначала собрал бы ${sets(ours)}`,
    turn: ({ column }) => `открыл бы карту ${inColumn(column)}, а в партии не открыто ни одной`,
    earlyDeal: ({ column }) => `открыл бы карту ${inColumn(column)}, прежде чем сдавать`,
    spentColumn: ({ ours, theirs }) =>
      theirs || ours > 1
        ? `оставил бы ${emptyColumns(ours)}, а в партии\u00a0— ${only(theirs)}`
        : "сберёг бы пустой столбец, а в партии заняли последний",
    empty: ({ ours, theirs }) =>
      `получил бы ${emptyColumns(ours)}, а в партии\u00a0— ${only(theirs)}`,
    nextEmpty: ({ moves }) =>
      `мог бы затем ${within(moves)} освободить столбец, а в партии так быстро не выходит`,
    nextTurn: ({ moves }) =>
      `мог бы затем ${within(moves)} открыть следующую карту, а в партии так быстро не выходит`,
    suit: ({ more, card, parent }) =>
      `уложил бы в масть ${byCards(more)} больше${more === 1 ? ":" : ", например"} ${shortName(card)} на ${shortName(parent)}`,
    lastHidden: ({ column }) =>
      `открыл бы последнюю закрытую карту ${inColumn(column)}: это шаг к пустому столбцу`,
    parent: ({ card, parent }) =>
      `мог бы затем положить ${shortName(card)} на ${shortName(parent)}, а в партии подходящей карты не осталось`,
    order: ({ card, parent }) =>
      `снял бы ${shortName(card)} с ${shortName(parent)}: эти карты лежат не по порядку`,
  },
  first: "Компьютер",
  second: "А ещё он",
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
