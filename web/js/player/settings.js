// The player's preferences, and anything else that this browser remembers.

import { site, storageName } from "../api/site.js";

/**
 * @typedef {object} Settings
 * @property {string} language "auto", or one of the site's
 * @property {"auto" | "light" | "dark" | "contrast"} theme
 * @property {"green" | "blue" | "wine" | "black"} felt
 * @property {boolean} largePrint
 * @property {"auto" | "latin" | "cyrillic"} indices
 * @property {"blue" | "red" | "plum"} back
 * @property {boolean} fourColours
 * @property {boolean} dimLocked
 * @property {boolean} sound
 * @property {"best" | "choose"} tap sends a card to the best place, or chooses it for a second tap
 * @property {"normal" | "slow" | "fast" | "off"} animation
 * @property {boolean} longMoves are made without asking
 * @property {boolean} leftHanded
 * @property {boolean} clock
 * @property {boolean} haptics
 * @property {boolean} startCue
 * @property {1 | 2 | 4} suits
 * @property {"winnable" | "easy" | "medium" | "hard" | "any"} deal
 */

/** The values that each setting may take; the first is its default. @type {{[K in keyof Settings]: Settings[K][]}} */
export const CHOICES = {
  language: ["auto", ...site.languages],
  theme: ["auto", "light", "dark", "contrast"],
  felt: ["green", "blue", "wine", "black"],
  largePrint: [false, true],
  indices: ["auto", "latin", "cyrillic"],
  back: ["blue", "red", "plum"],
  fourColours: [false, true],
  dimLocked: [true, false],
  sound: [false, true],
  tap: ["best", "choose"],
  animation: ["normal", "slow", "fast", "off"],
  longMoves: [false, true],
  leftHanded: [false, true],
  clock: [true, false],
  haptics: [false, true],
  startCue: [true, false],
  suits: [1, 2, 4],
  deal: ["winnable", "easy", "medium", "hard", "any"],
};

/**
 * Reads what `remember` wrote. Storage may be blocked or hold anything, so check what comes back.
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} storage
 * @returns {any}
 */
export function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(storageName(key)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets
 * @param {"localStorage" | "sessionStorage"} storage
 */
export function remember(key, value, storage = "localStorage") {
  try {
    if (value === null) window[storage].removeItem(storageName(key));
    else window[storage].setItem(storageName(key), JSON.stringify(value));
  } catch {
    // Without storage the game still works: the server keeps everything that matters.
  }
}

/** Forgets all that `remember` has written, in this tab and for all tabs, except the settings. */
export function forgetAll() {
  for (const storage of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      for (const name of Object.keys(window[storage]))
        if (name.startsWith(storageName("")) && name !== storageName("settings"))
          window[storage].removeItem(name);
    } catch {
      // Storage that is blocked holds nothing.
    }
  }
}

function stored() {
  const saved = recall("settings");
  /** @type {[string, unknown[]][]} */
  const choices = Object.entries(CHOICES);
  const valid = choices.map(([name, values]) => [
    name,
    values.includes(saved?.[name]) ? saved[name] : values[0],
  ]);
  return /** @type {Settings} */ (Object.fromEntries(valid));
}

/** @type {Readonly<Settings>} */
export const settings = stored();

/** @type {Set<() => void>} */
const listeners = new Set();

/** @param {() => void} listener @returns {() => void} stops listening */
export function onSettings(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  remember("settings", Object.assign(settings, changes));
  for (const listener of [...listeners]) listener();
}

/** Takes up the changes that another tab makes. */
export function followOtherTabs() {
  addEventListener(
    "storage",
    ({ key }) => key === storageName("settings") && changeSettings(stored()),
  );
}

export const reducedMotion = () =>
  settings.animation === "off" || matchMedia("(prefers-reduced-motion: reduce)").matches;
