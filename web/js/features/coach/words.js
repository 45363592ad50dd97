// The words of a replay.

import { wordList } from "../../i18n/language.js";

export const replayWords = wordList(import.meta.url, {
  review: "Review",
  controls: "Replay controls",
  position: "Position in the game",
  step: (/** @type {number} */ step, /** @type {number} */ steps) => `Step ${step} of ${steps}`,
  play: "Play",
  pause: "Pause",
  back: "Back",
  forward: "Forward",
  speed: "Speed",
  toGame: "Game",
  playOn: "Play on",
  playOnTitle: "Play on from here, as a new game",
  share: "Share",
  shareTitle: "Share this replay",
  shareNote: "Anyone with this link can watch the replay.",
  fromHere: "Start at this step",
  guess: "Hidden cards are a guess",
  empty: "No move has been made yet.",
  wonHere: "The game is won here. Step back to play on from an earlier position.",
  closed: {
    race: "You can play on from here once the race is over.",
    tournament: "You can play on from here once the round is over.",
    daily: "You can play on from here once this day is over.",
    game: "Only its players can play on from a game that is still going.",
  },
  toRace: "Race",
  toTournament: "Results",
});
