// Puts the settings that change how a page looks where the style sheets read them.

import { settings } from "./settings.js";

const darkScreen = matchMedia("(prefers-color-scheme: dark)");
const moreContrast = matchMedia("(prefers-contrast: more)");

export function applyLooks() {
  const html = document.documentElement;
  const automatic = moreContrast.matches ? "contrast" : darkScreen.matches ? "dark" : "light";
  const theme = settings.theme === "auto" ? automatic : settings.theme;
  const { felt, back, largePrint, fourColours, dimLocked, leftHanded, clock } = settings;
  const looks = { theme, felt, back, largePrint, fourColours, dimLocked, leftHanded, clock };
  Object.assign(html.dataset, looks);
  document
    .querySelector("meta[name=theme-color]")
    ?.setAttribute("content", getComputedStyle(html).getPropertyValue("--bar"));
}

for (const wish of [darkScreen, moreContrast]) wish.addEventListener("change", applyLooks);
