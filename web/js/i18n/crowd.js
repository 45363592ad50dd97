// The words of watchers and their reactions.

import { count, wordList } from "./language.js";

export const crowdWords = wordList(import.meta.url, {
  reactionsTitle: "Reactions",
  reactions: {
    like: "Thumbs up",
    clap: "Applause",
    wow: "Wow",
    laugh: "Laughter",
    think: "Thinking",
    fire: "Fire",
  },
  whoIsHere: "Who is here",
  players: "Playing",
  watchers: "Watching",
  nobody: "Nobody is watching yet.",
  others: (/** @type {number} */ n) => `and ${n} more`,
  guests: (/** @type {number} */ n) => count(n, "guest", "guests"),
  showReactions: "Show reactions",
  showSuggestions: "Show suggested moves",
  slowDown: "Not so fast. Try again in a few seconds.",
  chance: "Chance to win",
  chanceNote: "How often the computer wins from such a table, seeing only the face-up cards",
  blind: "The cards stay hidden from you for now.",
});
