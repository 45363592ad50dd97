// The frame of every page that is not a table: the way to the other pages, and a heading.

import { commonWords } from "../i18n/common.js";
import { menuWords } from "../i18n/menus.js";
import { tableWords } from "../i18n/table.js";
import { barButton } from "../table/screen.js";
import { h, icon, iconButton, toast } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { pageLink } from "../ui/parts.js";
import { showSettings } from "../ui/settings-dialog.js";
import { features, tabs, ways } from "./features.js";
import { smallPrint } from "./text-links.js";
import { showTogether } from "./together.js";

/** @param {string} current */
function navigation(current) {
  /** @param {import("./features.js").Tab} tab */
  function link({ name, label, icon: outline, path }) {
    const attributes = { class: "bar-button", "aria-current": name === current && "page" };
    return pageLink(path, attributes, icon(outline), h("span", {}, label));
  }
  const play = { name: "play", label: commonWords.playTab, icon: ICONS.deal, path: "/" };
  const together = barButton(tableWords.together, ICONS.people, () => showTogether());
  together.hidden = !ways().length;
  if (ways().some(({ name }) => name === current)) together.setAttribute("aria-current", "true");
  return h(
    "nav",
    { "aria-label": commonWords.sections },
    link(play),
    together,
    ...tabs().map(link),
  );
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
    h("div", { class: `hub ${extraClass}` }, navigation(current), header, content, smallPrint()),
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
