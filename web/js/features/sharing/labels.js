// The words that lead to sharing. Every page loads them, so they are few.

import { wordList } from "../../i18n/language.js";

export const sharingLabels = wordList(import.meta.url, {
  shareBoard: "Play on one board",
  shareBoardNote: "Invite friends into this game",
  watchNote: "A live link to this game",

  watchTitle: "Let friends watch",
});
