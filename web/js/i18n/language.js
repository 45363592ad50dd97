// The interface's language, its lists of words, and formatting in it.

import { languageInAddress, site, siteUrl } from "../api/site.js";
import { changeSettings, onSettings, settings } from "../player/settings.js";

/** The player's choice, or the first of ours that the browser asks for. */
export function language() {
  if (settings.language !== "auto") return settings.language;
  const wanted = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  return wanted.find((code) => site.languages.includes(code)) ?? "en";
}

// An address such as /ru/ chooses its language, until the player chooses another in the settings.
const named = globalThis.location && languageInAddress();
if (named) {
  if (named !== language()) changeSettings({ language: named });
  onSettings(() => {
    if (languageInAddress() && named !== language())
      history.replaceState(history.state, "", siteUrl("/"));
  });
}

export const cyrillicIndices = () =>
  settings.indices === "auto" ? language() === "ru" : settings.indices === "cyrillic";

/** Each list's translations, by its module's address and then by language. @type {Map<string, Record<string, object>>} */
const lists = new Map();
/** @type {Map<string, Promise<unknown>>} */
const requests = new Map();
let failures = 0;

/** A list whose translation fails to load reads in English, until a later call brings it. @param {string} module */
function loadTranslation(module) {
  const code = language();
  if (code === "en") return null;
  const url = module.replace(/\.js$/, `.${code}.js`);
  if (!requests.has(url)) {
    // A browser may remember a failed import, so a later attempt has another address.
    // eslint-disable-next-line spider/imports -- the module's own translation
    const request = import(failures ? `${url}?attempt=${failures}` : url).then(
      (loaded) => lists.set(module, { ...lists.get(module), [code]: loaded.default }),
      () => (failures++, requests.delete(url)),
    );
    requests.set(url, request);
  }
  return requests.get(url);
}

/** Waits until every list loaded so far is there in the current language. `lazy` calls it. */
export const translationsLoaded = () => Promise.all([...lists.keys()].map(loadTranslation));

/**
 * A list of words that always reads in the current language. `NAME.js` holds the English, and
 * `NAME.ru.js` beside it the Russian, which is loaded only for those who read it.
 * @template {object} Words
 * @param {string} module `import.meta.url`
 * @param {Words} english
 * @returns {Words}
 */
export function wordList(module, english) {
  lists.set(module, {});
  loadTranslation(module);
  return new Proxy(english, {
    get: (_, key) => Reflect.get(lists.get(module)?.[language()] ?? english, key),
  });
}

/** @type {Record<string, Intl.PluralRules>} */
const pluralRules = {};

/**
 * A number with its noun: `count(2, "move", "moves")` or `count(2, "ход", "хода", "ходов")`.
 * @param {number} n
 * @param {string} one
 * @param {string} few
 * @param {string} [many] for a language with three forms
 */
export function count(n, one, few, many) {
  if (many === undefined) return `${n} ${n === 1 ? one : few}`;
  const form = (pluralRules[language()] ??= new Intl.PluralRules(language())).select(n);
  return `${n} ${form === "one" ? one : form === "many" ? many : few}`;
}

/** As its own speakers write it. @param {string} code */
export function languageName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** As a clock shows it: 4:07 or 1:04:07. @param {number} milliseconds */
export function formatDuration(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @param {number} part */
  const padded = (part) => `${part}`.padStart(2, "0");
  return (hours ? `${hours}:${padded(minutes)}` : minutes) + `:${padded(seconds % 60)}`;
}

/** @param {number | Date} moment @param {Intl.DateTimeFormatOptions} options */
export function formatDate(moment, options = { dateStyle: "long" }) {
  return new Intl.DateTimeFormat(language(), options).format(moment);
}

/** @param {number} fraction */
export const formatPercent = (fraction) =>
  fraction.toLocaleString(language(), { style: "percent" });
