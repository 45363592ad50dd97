// The few words that the play page needs of the lessons.

import { wordList } from "../../i18n/language.js";

export const lessonLabels = wordList(import.meta.url, { learn: "Learn to play" });
