// What to tell the player about each error code. The server's own `detail` is for programmers.

import { ApiError } from "../net/api.js";
import { strings } from "./index.js";

/** @type {Record<ApiError["code"], string>} */
const en = {
  same_column: "Those cards are already in that column.",
  not_enough_cards: "Face-down cards cannot move.",
  not_a_run: "Cards move together only in one suit, in descending order.",
  does_not_fit: "A card goes on the next rank up, or into an empty column.",
  stock_empty: "The stock is used up.",
  empty_column: "Fill every empty column before you deal.",
  nothing_to_undo: "There is nothing to undo.",
  nothing_to_redo: "There is nothing to redo.",
  game_over: "This game is over.",
  not_started: "The race has not started yet.",
  stale_version: "Another move came first, so yours was taken back.",
  not_winnable: "No earlier position could be proven winnable.",
  cards_hidden: "Some cards are still face down.",
  board_full: "This board has no room for another player.",
  race_full: "This race is full.",
  race_started: "This race has already started.",
  race_running: "This race is still running.",
  not_enough_racers: "A race needs at least two players.",
  unauthenticated: "This profile is gone: it was deleted, or this device was signed out.",
  forbidden: "You may not do that here.",
  not_found: "There is nothing at this link. It may be mistyped, or deleted.",
  method_not_allowed: "The server did not understand. Reload the page.",
  invalid: "The server did not accept that.",
  too_large: "That is more than this server allows.",
  rate_limited: "Too many requests. Wait a moment and try again.",
  internal: "Something went wrong. Please try again.",
  unavailable: "The server is busy. Try again in a moment.",
  offline: "No connection to the server.",
};

const texts = strings(en, {
  same_column: "Эти карты уже лежат в этом столбце.",
  not_enough_cards: "Закрытые карты двигать нельзя.",
  not_a_run: "Вместе переносятся только карты одной масти, идущие по убыванию.",
  does_not_fit: "Карту кладут на следующую по старшинству или в пустой столбец.",
  stock_empty: "Запас закончился.",
  empty_column: "Перед сдачей заполните пустые столбцы.",
  nothing_to_undo: "Отменять нечего.",
  nothing_to_redo: "Возвращать нечего.",
  game_over: "Эта партия окончена.",
  not_started: "Гонка ещё не началась.",
  stale_version: "Вас опередил другой ход, поэтому ваш отменён.",
  not_winnable: "Не удалось найти позицию, из которой точно можно выиграть.",
  cards_hidden: "Ещё не все карты открыты.",
  board_full: "За этим столом больше нет мест.",
  race_full: "В этой гонке нет свободных мест.",
  race_started: "Эта гонка уже началась.",
  race_running: "Эта гонка ещё идёт.",
  not_enough_racers: "Для гонки нужны хотя бы два игрока.",
  unauthenticated: "Этого профиля здесь больше нет: он удалён или устройство отключено от него.",
  forbidden: "Здесь вам это недоступно.",
  not_found: "По этой ссылке ничего нет: в ней опечатка или запись удалена.",
  method_not_allowed: "Сервер не понял запрос. Обновите страницу.",
  invalid: "Сервер не принял эти данные.",
  too_large: "Это больше, чем разрешает сервер.",
  rate_limited: "Слишком много запросов. Подождите немного и повторите.",
  internal: "Что-то пошло не так. Попробуйте ещё раз.",
  unavailable: "Сервер занят. Попробуйте чуть позже.",
  offline: "Нет связи с сервером.",
});

/** @param {unknown} error a code, or anything that was thrown */
export function errorText(error) {
  const code = error instanceof ApiError ? error.code : error;
  return typeof code === "string" && Object.hasOwn(en, code)
    ? texts[/** @type {ApiError["code"]} */ (code)]
    : texts.internal;
}

export const sessionWords = strings(
  {
    replaced: "Your profile was deleted, or this device signed out. You now play as a new player.",
  },
  { replaced: "Ваш профиль удалён или это устройство отключено от него. Теперь вы новый игрок." },
);
