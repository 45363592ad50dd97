// The words of moderation that every page may need.

import { wordList } from "../../i18n/language.js";

export const moderationLabels = wordList(import.meta.url, {
  report: "Report a player…",
  reportNote: "Tell a moderator about a name",
});
