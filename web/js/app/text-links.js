// Links to the pages that the server writes: the rules, the strategy guide, about and privacy.

import { siteUrl } from "../api/site.js";
import { commonWords } from "../i18n/common.js";
import { language } from "../i18n/language.js";
import { h } from "../ui/dom.js";

/** @param {keyof typeof commonWords.texts} name @param {string} [className] */
export function textLink(name, className = "link") {
  const url = siteUrl(language() === "en" ? `/${name}` : `/${language()}/${name}`);
  return h("a", { class: className, href: url }, commonWords.texts[name]);
}

export const smallPrint = () =>
  h("p", { class: "small-print" }, textLink("about"), textLink("privacy"));
