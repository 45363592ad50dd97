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

/** @param {"largePrint" | "longMoves" | "fourColours" | "dimLocked" | "sound" | "leftHanded" | "clock" | "haptics" | "startCue"} name */
export const onOff = (name) =>
  toggle(menuWords[name], settings[name], (on) => changeSettings({ [name]: on }));

/** The options of a choice between one, two and four suits. @returns {[1 | 2 | 4, string][]} */
export const suitChoices = () => [
  [1, tableWords.suits(1)],
  [2, tableWords.suits(2)],
  [4, tableWords.suits(4)],
];

/** @param {string} code @returns {[string, Node]} */
const languageOption = (code) => [code, h("span", { lang: code }, languageName(code))];

function generalSettings() {
  const language = setting("language", menuWords.language, [
    ["auto", menuWords.automatic],
    ...site.languages.map(languageOption),
  ]);
  language.addEventListener("change", () =>
    translationsLoaded().then(() => language.isConnected && showSettings()),
  );
  language.querySelector(":checked")?.setAttribute("autofocus", "");
  const felt = setting(
    "felt",
    menuWords.felt,
    CHOICES.felt.map((name) => [name, h("span", { "data-felt": name }, menuWords.felts[name])]),
  );
  const theme = setting("theme", menuWords.theme, [
    ["auto", menuWords.automatic],
    ["light", menuWords.light],
    ["dark", menuWords.dark],
    ["contrast", menuWords.contrast],
  ]);
  theme.classList.add("uneven");
  // The high-contrast table is always black.
  const update = () => (felt.disabled = document.documentElement.dataset.theme === "contrast");
  theme.addEventListener("change", update);
  update();
  return [
    onOff("largePrint"),
    language,
    theme,
    felt,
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
  ];
}

function playSettings() {
  // A desktop's browser may have the function with nothing to shake, and an iPhone's lacks it.
  const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;
  return [
    setting("tap", menuWords.tap, [
      ["best", menuWords.taps.best],
      ["choose", menuWords.taps.choose],
    ]),
    setting("animation", menuWords.animation, [
      ["slow", menuWords.animations.slow],
      ["normal", menuWords.animations.normal],
      ["fast", menuWords.animations.fast],
      ["off", menuWords.animations.off],
    ]),
    h(
      "div",
      {},
      onOff("longMoves"),
      onOff("leftHanded"),
      onOff("clock"),
      canVibrate && onOff("haptics"),
      onOff("startCue"),
    ),
  ];
}

export function showSettings() {
  const [general, play] = [generalSettings(), playSettings()].map((rows) => h("div", {}, ...rows));
  /** @param {HTMLElement} shown */
  function show(shown) {
    for (const page of [general, play]) page.inert = page !== shown;
  }
  show(general);
  const tabs = choice(
    menuWords.settings,
    [
      [general, menuWords.general],
      [play, menuWords.play],
    ],
    general,
    show,
  );
  tabs.classList.add("page-tabs");
  openDialog(menuWords.settings, [tabs, h("div", { class: "tab-pages" }, general, play)], {
    class: "settings",
  });
}
