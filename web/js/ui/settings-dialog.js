// The settings. Each takes effect as it is changed.

import { site } from "../api/site.js";
import { languageName, translationsLoaded } from "../i18n/language.js";
import { menuWords } from "../i18n/menus.js";
import { tableWords } from "../i18n/table.js";
import { changeSettings, CHOICES, settings } from "../player/settings.js";
import { choice, openDialog, toggle } from "./dialog.js";
import { h } from "./dom.js";

/** @typedef {import("../player/settings.js").Settings} Settings */

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @param {string} legend
 * @param {[Settings[Name], string | Node][]} options
 */
const setting = (name, legend, options) =>
  choice(legend, options, settings[name], (value) => changeSettings({ [name]: value }));

/** @param {"fourColours" | "dimLocked" | "sound"} name */
const onOff = (name) =>
  toggle(menuWords[name], settings[name], (on) => changeSettings({ [name]: on }));

/** The options of a choice between one, two and four suits. @returns {[1 | 2 | 4, string][]} */
export const suitChoices = () => [
  [1, tableWords.suits(1)],
  [2, tableWords.suits(2)],
  [4, tableWords.suits(4)],
];

/** @param {string} code @returns {[string, Node]} */
const languageOption = (code) => [code, h("span", { lang: code }, languageName(code))];

export function showSettings() {
  const language = setting("language", menuWords.language, [
    ["auto", menuWords.automatic],
    ...site.languages.map(languageOption),
  ]);
  language.addEventListener("change", () =>
    translationsLoaded().then(() => language.isConnected && showSettings()),
  );
  language.querySelector(":checked")?.setAttribute("autofocus", "");
  openDialog(menuWords.settings, [
    language,
    setting("theme", menuWords.theme, [
      ["auto", menuWords.automatic],
      ["light", menuWords.light],
      ["dark", menuWords.dark],
    ]),
    setting("indices", menuWords.indices, [
      ["auto", menuWords.automatic],
      ["latin", "A K Q J"],
      ["cyrillic", "Т К Д В"],
    ]),
    setting(
      "back",
      menuWords.back,
      CHOICES.back.map((back) => [back, h("span", { "data-back": back }, menuWords.backs[back])]),
    ),
    h("div", {}, onOff("fourColours"), onOff("dimLocked"), onOff("sound")),
  ]).classList.add("settings");
}
