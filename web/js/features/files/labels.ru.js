/** @type {typeof import("./labels.js").fileLabels} */
export default {
  openOrSave: "Открыть или сохранить партию",
  openFile: "Открыть партию из файла",
};
