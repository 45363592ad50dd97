/** @type {typeof import("./labels.js").fileLabels} */
export default {
  openOrSave: "Открыть или сохранить партию",
  enterTable: "Застряли в другой игре?",
  editTable: "Править стол",
  openFile: "Открыть партию из файла",
};
