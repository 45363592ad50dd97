// The words of invitations, suggestions, a shared board and an owner who has gone on.

import { wordList } from "../../i18n/language.js";

export const sharingWords = wordList(import.meta.url, {
  unseen: "Nobody saw your suggestion: the player is away, or has muted them.",
  suggestionRefused: "That move can no longer be suggested.",

  stillInvited: "You are invited to play on this board.",
  boardFull: "Every seat at this board is taken.",
  invitedTooLate: "This game is over, so it is too late to join.",
  withdrawnElsewhere: "This link has been withdrawn, and no longer works.",

  watchersLeft: "Your watchers are still at your last game.",
  partnersLeft: "Your friends are still at the last board.",
  letFollow: "Invite them",
  mayFollow: "Everyone with the last game’s link can now follow you here.",
  movedOn: (/** @type {string} */ name) => `${name} has gone on to another game.`,
  youMovedOn: "You have gone on to another game.",
  follow: "Go there",
  cannotFollow: "That game is no longer open to you.",
  youWatch: "Watching",

  suggest: "Suggest",
  pickCard: "Tap the card that should move.",
  pickColumn: "Now tap where it should go.",
  noMoves: "There is no move to suggest.",
  suggested: "Your suggestion is on the player’s table.",
  suggests: "suggests this move",
  accept: "Play it",
  mute: "Mute",
  muted: "Suggestions are muted.",
  unmute: "Unmute",
  watchNote: "Anyone with this link sees the game live, but cannot make a move.",
  watchNoteDaily:
    "Anyone with this link can watch. They see your cards only after their own attempt.",
  listGame: "Show this game in “Live now”",

  inviteNote: "Whoever opens this link plays on your board, together with you.",
  sharedNote: "Once a friend joins, the game no longer counts in your statistics.",
  invitation: "Invite more, or withdraw",
  withdraw: "Withdraw the invitation",
  withdrawn: "The link no longer works, and the board is yours alone.",
  invitedTitle: "Play together?",
  invited: (/** @type {string} */ name) =>
    `${name} invites you to play this game together. The cards are shared, and anyone may move.`,
  join: "Join",
  justWatch: "Just watch",
  deadInvitation: "This invitation was withdrawn. Ask for a new link.",
  joined: (/** @type {string} */ name) => `${name} has joined the board.`,
  dismissed: "The invitation was withdrawn. You are now watching.",
  dismissedWithMoves:
    "The invitation was withdrawn, so your last moves were taken back. You are now watching.",
  movedBy: (/** @type {string} */ name) => `Moved by ${name}.`,
  collided: (/** @type {string} */ name) => `${name} moved first, so your move was taken back.`,
});
