// The few words that every page needs of the puzzles.

import { wordList } from "../../i18n/language.js";

export const puzzleLabels = wordList(import.meta.url, { tab: "Puzzles" });
