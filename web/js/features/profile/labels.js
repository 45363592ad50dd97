// The words that lead to the profile. Every page loads them, so they are few.

import { wordList } from "../../i18n/language.js";

export const profileLabels = wordList(import.meta.url, {
  tab: "Profile",
  title: "My games and profile",
});
