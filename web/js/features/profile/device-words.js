// The words of the recovery key, of linked devices, and of signing in.

import { wordList } from "../../i18n/language.js";

export const deviceWords = wordList(import.meta.url, {
  key: "Recovery key",
  keyNote:
    "If you clear this browser or lose this device, the key brings back your games and statistics.",
  makeKey: "Make a key",
  hasKey:
    "You have a key. It cannot be shown again, but you can make a new one; the old one then stops working.",
  keyInDoubt: "No answer came, and your old key may have stopped working. Make a new one again.",
  replaceKey: "Make a new key",
  keyWarning: "It is shown only now. Whoever has it can play as you, so keep it to yourself.",
  scanKey: "Save the key away from this device, or scan it with another.",
  copy: "Copy",
  copied: "Key copied.",
  saveFile: "Save as a file",
  fileNote: "Open this address and enter the key, to get your Spider games back:",
  reminder: "A cleared browser or a lost phone need not cost you your wins.",
  getKey: "Get a recovery key",

  useKey: "Sign in with a key",
  enterKey:
    "Enter the recovery key that you saved from your profile, or paste a link from “Continue on another device”.",
  next: "Next",
  wrongKey: "No player has this key. Check it; a newer key may also have replaced it.",
  notAKey: "That is not a whole key. A key has 24 letters and digits, in six groups of four.",
  tooManyKeys: "Too many wrong keys. Wait a minute and try again.",
  becomes: (/** @type {string} */ name) => `You will continue as ${name}.`,
  alreadyYou: (/** @type {string} */ name) =>
    `This browser already plays as ${name}. There is nothing to do here.`,
  ownKeyOnly: "Go on only if this key is your own.",
  toProfile: "To my profile",
  hasGames: (/** @type {string} */ name) => `This browser now plays as ${name}.`,
  keepGames: "Keep this browser’s games",
  keepNote:
    "Its games, statistics and daily results join yours, and its profile is deleted. Of two attempts at one daily deal, the earlier counts.",
  gamesLost: "That player has no key and no other device, so their games will be lost for good.",
  merge: "Merge that profile into mine",
  staysWhole: "That profile stays as it is. Its key or its other device still leads to it.",
  mergeNote:
    "Its games and results join yours. The profile is then deleted on all its devices, and its key stops working. Do this only if it is yours too.",
  playedBefore: "Played in Safari before?",
  signIn: "Sign in",
  stillRacing: "This browser’s player is in a race. Wait for it to end, then keep the games.",

  devices: "Linked devices",
  thisDevice: "This device",
  unknownDevice: "Unknown device",
  lastSeen: (/** @type {string} */ day) => `Last visit: ${day}`,
  more: (/** @type {number} */ count) => `And ${count} more`,
  alone: "No other device plays as you.",
  signOut: "Sign out",
  signOutOf: (/** @type {string} */ device) => `Sign out: ${device}`,
  oneSignedOut: "That device has been signed out.",
  signOutHere: "Sign out on this device",
  signOutNote:
    "Your games and your name will be removed from this browser, and kept on the server. To come back, use your recovery key or your other device.",
  noWayBack:
    "You have no recovery key and no other device, so you could never come back to your games. Make a key first.",
  notSent: "Some moves have not reached the server yet. Try again when the connection is back.",
  signedOutHere: "You have signed out. Nothing of yours is left in this browser.",
  signOutOthers: "Sign the others out",
  signedOut: "The other devices have been signed out.",
  keyStillWorks: "Your recovery key still works. If somebody else may have it, make a new one.",
});
