// The frame of every page that is not a table: the way to the other pages, and a heading.

import { commonWords } from "../i18n/common.js";
import { menuWords } from "../i18n/menus.js";
import { tableWords } from "../i18n/table.js";
import { barButton } from "../table/screen.js";
import { h, icon, iconButton, toast } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { pageLink } from "../ui/parts.js";
import { showSettings } from "../ui/settings-dialog.js";
import { features } from "./features.js";

/** @param {string} current */
function navigation(current) {
  /** @param {import("./features.js").Tab} tab */
  function draw({ name, label, icon: outline, leadsTo }) {
    const element =
      typeof leadsTo === "string"
        ? pageLink(leadsTo, { class: "bar-button" }, icon(outline), h("span", {}, label))
        : barButton(label, outline, leadsTo);
    if (name === current) element.setAttribute("aria-current", "page");
    return element;
  }
  const play = { name: "play", label: commonWords.playTab, icon: ICONS.deal, leadsTo: "/" };
  const tabs = [play, ...features().flatMap((feature) => feature.tab?.(current) ?? [])];
  return h("nav", { "aria-label": commonWords.sections }, ...tabs.map(draw));
}

/**
 * @param {HTMLElement} root
 * @param {string} current the name of the page's tab
 * @param {string} title
 * @param {string} [extraClass]
 */
export function mountShell(root, current, title, extraClass = "") {
  const heading = h("h1", { tabindex: -1 }, title);
  const subtitle = h("p");
  const content = h("div", { class: "hub-content" });
  const header = h(
    "header",
    {},
    h("div", {}, heading, subtitle),
    iconButton(menuWords.settings, ICONS.sliders, showSettings),
  );
  // After a move within the site, a screen reader must be told where it now is.
  const arrived = root.hasChildNodes() && !document.querySelector("dialog[open]");
  root.replaceChildren(
    h("div", { class: `hub ${extraClass}` }, navigation(current), header, content),
  );
  for (const feature of features()) feature.inShell?.(current, header);
  document.title = `${title} · ${tableWords.name}`;
  if (arrived) heading.focus({ preventScroll: true });
  scrollTo(0, 0);
  // Whoever sends the player to a page may leave word of why, to be said once.
  if (history.state?.news) {
    toast(history.state.news);
    history.replaceState(null, "");
  }
  return { header, heading, subtitle, content };
}
