// The words that lead to files. Every page loads them, so they are few.

import { wordList } from "../../i18n/language.js";

export const fileLabels = wordList(import.meta.url, {
  openOrSave: "Open or save a game",
  enterTable: "Stuck in another app?",
  editTable: "Edit the table",
  openFile: "Open a game from a file",
});
