/** @type {typeof import("./labels.js").fileLabels} */
export default {
  openOrSave: "Открыть или сохранить партию",
  enterTable: "Застряли в другой игре?",
  openFile: "Открыть партию из файла",
};
