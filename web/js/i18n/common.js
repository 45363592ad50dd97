// The words that several features share: the way around, people and links.

import { count, wordList } from "./language.js";

export const commonWords = wordList(import.meta.url, {
  sections: "Sections",
  together: "Play together",
  replay: "Replay",
  more: "Show more",
  cancel: "Cancel",

  you: "you",
  yourself: "You",
  bot: "bot",
  computer: "Computer",
  levels: { easy: "easy", medium: "medium", hard: "hard" },
  deleted: "Deleted player",
  guest: "A guest",
  away: "offline",
  yourName: "Your name",
  anyName: "Optional",
  givenName: "You will be given one",
  firstName: "Get a name",
  anotherName: "Another name",
  namesAreGenerated: "This server now makes up all names, so one cannot be typed.",
  longName: "That name is too long. Try a shorter one.",
  blankName: "A name needs at least one visible character.",
  unprintableName: "That name has control characters. Type it anew.",

  link: { label: "Link", copy: "Copy", copied: "Link copied." },
  send: "Send…",
  qr: "QR code of the link",
  showQr: "QR code",
  loopback:
    "This address works only on this computer. For other devices, open Spider by its network address.",

  moves: (/** @type {number} */ n) => count(n, "move", "moves"),
  sets: (/** @type {number} */ n) => `${n} of 8 sets`,
  place: (/** @type {number} */ n) => {
    const form = new Intl.PluralRules("en", { type: "ordinal" }).select(n);
    return `${n}${form === "one" ? "st" : form === "two" ? "nd" : form === "few" ? "rd" : "th"} place`;
  },
  playTab: "Play",
  texts: { rules: "Full rules", strategy: "Strategy", about: "About", privacy: "Privacy" },
});
