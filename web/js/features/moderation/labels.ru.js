/** @type {typeof import("./labels.js").moderationLabels} */
export default { report: "Пожаловаться…", reportNote: "Сообщить модератору об имени" };
