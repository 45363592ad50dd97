// Small pieces that pages and dialogs are built from.

import { siteUrl } from "../api/site.js";
import { commonWords } from "../i18n/common.js";
import { openDialog } from "./dialog.js";
import { button, h, navigate } from "./dom.js";
import { loadStyles } from "./loading.js";

/** @typedef {import("./dom.js").Child} Child */

loadStyles("hub.css");
loadStyles("widgets.css");

/**
 * A link to another of our pages, followed without loading the document anew.
 * @param {string} path
 * @param {Parameters<typeof h>[1]} attributes
 * @param {Child[]} children
 */
export function pageLink(path, attributes, ...children) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(path);
  }
  return h("a", { href: siteUrl(path), onclick, ...attributes }, ...children);
}

/** The button that a dialog or a panel is for. @param {string} label @param {() => unknown} action */
export const mainButton = (label, action) => button(label, action, { class: "button primary" });

/** A panel with a heading. @param {string} title @param {Child[]} content */
export const section = (title, ...content) =>
  h("section", { class: "panel sheet" }, h("h2", {}, title), ...content);

/** Short facts on one line. @param {(string | false | null | undefined)[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** As `dotted`, for a line that may wrap: it breaks only after a dot. @param {Parameters<typeof dotted>} facts */
export const wholeFacts = (...facts) =>
  facts
    .filter(Boolean)
    .flatMap((fact, index, { length }) =>
      index < length - 1
        ? [h("span", { class: "fact" }, `${fact} ·`), " "]
        : h("span", { class: "fact" }, fact),
    );

/** Eight marks, one lit for each set that is home. @param {number} sets */
export const setPips = (sets) =>
  h(
    "span",
    { class: "pips", role: "img", "aria-label": commonWords.sets(sets) },
    ...Array.from({ length: 8 }, (_, set) => h("i", { class: set < sets && "home" })),
  );

/** A place in a ranking; the first three are medals. @param {number} place @param {boolean} [final] */
export const placeBadge = (place, final = true) =>
  h(
    "span",
    {
      class: "place",
      "data-medal": final && place,
      role: "img",
      "aria-label": commonWords.place(place),
    },
    `${place}`,
  );

/**
 * Asks before something that cannot be taken back.
 * @param {string} title
 * @param {string} consequence
 * @param {string} label
 * @param {() => Promise<unknown>} action
 */
export function confirmFirst(title, consequence, label, action) {
  const cancel = button(commonWords.cancel, () => dialog.close());
  cancel.autofocus = true;
  const proceed = button(label, async () => (await action(), dialog.close()), {
    class: "button danger",
  });
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(title, [
    h("p", {}, consequence),
    h("div", { class: "actions" }, cancel, proceed),
  ]);
}

/**
 * Keeps a list's rows in step with changing items. A row whose key is unchanged stays as it is, so
 * that news from the server does not take away the focus or a press.
 * @template Item
 * @param {HTMLElement} list
 * @param {(item: Item) => unknown} keyOf everything that the row shows
 * @param {(item: Item) => HTMLElement} draw
 * @returns {(items: Item[]) => void}
 */
export function liveRows(list, keyOf, draw) {
  /** @type {Map<string, HTMLElement>} */
  let rows = new Map();
  return (items) => {
    const before = rows;
    rows = new Map(
      items.map((item) => {
        const key = JSON.stringify(keyOf(item));
        return [key, before.get(key) ?? draw(item)];
      }),
    );
    for (const [key, row] of before) if (!rows.has(key)) row.remove();
    [...rows.values()].forEach((row, index) => {
      if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    });
  };
}

/**
 * Calls `tick` now and then several times a second, for a clock.
 * @param {() => void} tick
 * @param {AbortSignal} signal
 */
export function everyMoment(tick, signal) {
  const timer = setInterval(tick, 200);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
}

/** Changes a text only if it differs, which spares screen readers and selections. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A controller for part of a page, which also aborts with the page. @param {AbortSignal} signal */
export function within(signal) {
  const part = new AbortController();
  if (signal.aborted) part.abort();
  signal.addEventListener("abort", () => part.abort(), { signal: part.signal });
  return part;
}
