// The words that lead to the solver's advice. Every page loads them, so they are few.

import { wordList } from "../../i18n/language.js";

export const analysisLabels = wordList(import.meta.url, {
  canIWin: "Can I still win?",
  takeMeBack: "Take me back",
});
