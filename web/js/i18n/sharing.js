// The words for what became of an invitation or a suggestion, and for an owner who has gone on.

import { strings } from "./index.js";

const en = {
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
};

export const s = strings(en, {
  unseen: "Совет никто не увидел: игрока нет за столом или советы выключены.",
  suggestionRefused: "Этот ход уже нельзя посоветовать.",

  stillInvited: "Вас зовут за этот стол.",
  boardFull: "Все места за столом заняты.",
  invitedTooLate: "Партия окончена, присоединиться уже нельзя.",
  withdrawnElsewhere: "Приглашение отозвано, ссылка больше не действует.",

  watchersLeft: "Зрители остались в прошлой партии.",
  partnersLeft: "Друзья остались за прошлым столом.",
  letFollow: "Позвать",
  mayFollow: "Теперь сюда может перейти любой, у кого есть ссылка на прошлую партию.",
  movedOn: (name) => `${name} уже в другой партии.`,
  youMovedOn: "Вы перешли к другой партии.",
  follow: "Перейти",
  cannotFollow: "В эту партию больше нельзя перейти.",
});
