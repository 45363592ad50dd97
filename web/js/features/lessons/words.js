// The words of the lessons. Each has a task, the rule that it needs, and a word once it is done.

import { wordList } from "../../i18n/language.js";

export const lessonWords = wordList(import.meta.url, {
  title: "Lessons",
  numbered: (/** @type {number} */ n, /** @type {number} */ all) => `Lesson ${n} of ${all}`,
  done: "Well done!",
  next: "Next",
  skip: "Skip",
  again: "Start again",
  astray: "The goal is far from here. Undo, or start this lesson again.",
  toPuzzles: "Try a puzzle",
  howToMove: {
    best: "Tap a card to move it, or drag it.",
    choose: "Tap a card and then its new place, or drag it.",
  },
  lessons: {
    place: {
      task: "Stack the 8, 7 and 6",
      rule: "A card goes on one that is one rank higher.",
      moral: "The order is king, queen, jack, 10 and so on, down to the ace.",
    },
    run: {
      task: "Build from 10 down to 5",
      rule: "Cards of one suit in order are a run, and move together. Take a run by its highest card.",
      moral: "However long a run is, moving it takes one move.",
    },
    turn: {
      task: "Turn both face-down cards",
      rule: "Two cards lie face down under the others. Each turns over once nothing lies on it.",
      moral: "Each card that you turn gives you new moves, so look for these first.",
    },
    empty: {
      task: "Turn both cards again",
      rule: "An empty column takes any card. It is the only place for a king.",
      moral: "An empty column is precious: it gets you out of a tight spot.",
    },
    deal: {
      task: "Deal new cards",
      rule: "When no move helps, deal from the stock. First put a card in every empty column.",
      moral: "A deal covers every column, so make your useful moves first. A game has five deals.",
    },
    set: {
      task: "Collect a set",
      rule: "A run from king down to ace is a set. It leaves the table by itself.",
      moral: "Eight sets win the game. That is all you need for one suit.",
    },
    suits: {
      task: "Two suits: turn the card",
      rule: "A card goes on any suit, but only one suit moves together. Move these one at a time.",
      moral: "Keep to one suit when you can, and your cards stay free to move.",
    },
    sort: {
      task: "Put each 7 on its own suit",
      rule: "To swap two cards, park one of them in the empty column.",
      moral: "You know the whole game now. Start with one suit, and go on to two.",
    },
  },
});
