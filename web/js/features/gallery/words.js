// The words of the gallery of what is on now.

import { wordList } from "../../i18n/language.js";

export const galleryWords = wordList(import.meta.url, {
  note: "What players have chosen to show",
  games: "Games",
  noGames:
    "Nobody is showing a game right now. To show yours, choose “Let friends watch” at the table.",
  daily: "Daily deal",
});
