// The words of the gallery of what is on now.

import { wordList } from "../../i18n/language.js";

export const galleryWords = wordList(import.meta.url, {
  featured: "The featured game",
  watch: "Watch this game",
  forShow: "demo",
  thinking: "The computer plays on your device, and sees only the face-up cards.",
  won: "It has won. Another game is coming.",
  gaveUp: "It has found no way on. Another game is coming.",
  notLoaded: "The computer’s game did not load. Trying again…",
  pause: "Pause",
  resume: "Resume",
  games: "Games",
  noGames:
    "Nobody is showing a game right now. To show yours, choose “Let friends watch” at the table.",
  daily: "Daily deal",
});
