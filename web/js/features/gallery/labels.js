// The words that lead to the gallery. Every page loads them, so they are few.

import { wordList } from "../../i18n/language.js";

export const galleryLabels = wordList(import.meta.url, {
  title: "Live now",
  note: "Watch games, join open races",
});
