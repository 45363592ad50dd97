// A text page reads without this script, which only gives it the player's theme.

import { settings } from "./player/settings.js";

const darkScreen = matchMedia("(prefers-color-scheme: dark)").matches;
const isDark = settings.theme === "auto" ? darkScreen : settings.theme === "dark";
document.documentElement.dataset.theme = isDark ? "dark" : "light";
