// A win is clean, or it had help. These are the words for both, wherever a win is shown.

import { count, wordList } from "./language.js";

export const winWords = wordList(import.meta.url, {
  clean: "Clean win",
  cleanMark: "clean",
  noHelp: "no undos · no hints",
  helped: "With help",
  withHelp: "with help",
  undos: (/** @type {number} */ n) => count(n, "undo", "undos"),
  hints: (/** @type {number} */ n) => count(n, "hint", "hints"),
  solver: "the solver",
  partner: "a partner",
  elsewhere: "moves made elsewhere",
  noRecord: "A win with the solver sets no record.",
});

/** @typedef {import("../api/protocol.js").Help} Help */

/** Each kind of help that a game had, in words. @param {Help | null} [help] @param {number} [undos] */
export const kindsOfHelp = (help, undos = 0) =>
  [
    undos && winWords.undos(undos),
    help?.hints && winWords.hints(help.hints),
    help?.solver && winWords.solver,
    help?.partner && winWords.partner,
    help?.elsewhere && winWords.elsewhere,
  ].filter((kind) => typeof kind === "string");

/** What a row of a board says of a win's help. @param {boolean} hadHelp @param {Help} [help] */
export const helpFacts = (hadHelp, help) =>
  hadHelp ? [winWords.withHelp, ...kindsOfHelp(help)] : [];
