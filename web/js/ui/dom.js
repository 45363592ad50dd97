// Small tools that every page uses: elements, icons, messages and navigation.

import { errorText } from "../i18n/errors.js";
import { t } from "../i18n/table.js";
import { mayPass } from "../net/api.js";
import { ReloadNeeded } from "./loading.js";

export { keepLoading, lazy, loadStyles } from "./loading.js";

/** @typedef {Node | string | false | null | undefined} Child strings become text, never markup */

/**
 * Makes an element. `onclick` and the like take listeners; a false or null attribute is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>}
 *   attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, `${value}`);
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's children. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** Outlines on a grid of 24. */
export const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  plus: "M12 5v14M5 12h14",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.3 9.5a2.7 2.7 0 1 1 4 2.4c-.9.5-1.3 1-1.3 1.8M12 16.8v.1",
  undo: "M8.5 5 4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
  redo: "M15.5 5 20 9.5 15.5 14M20 9.5H9.5a5 5 0 0 0 0 10H14",
  hint: "M9.5 17c0-3-3.5-3.7-3.5-8a6 6 0 0 1 12 0c0 4.3-3.5 5-3.5 8ZM10 20.5h4",
  deal: "M10.5 3.5h7A1.5 1.5 0 0 1 19 5v11a1.5 1.5 0 0 1-1.5 1.5h-7A1.5 1.5 0 0 1 9 16V5a1.5 1.5 0 0 1 1.5-1.5M5 7.5V19a2 2 0 0 0 2 2h8",
  eye: "M2.5 12C5 7.5 8.5 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-6 6.5-9.5 6.5S5 16.5 2.5 12M12 9.2a2.8 2.8 0 1 0 .01 0",
  people:
    "M9 5a3.4 3.4 0 1 0 .01 0M2.5 19.5c.6-3.2 3-4.7 6.5-4.7s5.9 1.5 6.5 4.7M15.5 5.3a3.3 3.3 0 0 1 0 6.2M18.3 15.3c1.8.7 2.9 2.1 3.2 4.2",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  play: "M8 5v14l11-7Z",
  previous: "m14.5 5-7 7 7 7",
  next: "m9.5 5 7 7-7 7",
};

/** @param {string} path one of ICONS, or a page's own */
export function icon(path) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", path);
  return svg;
}

/**
 * A button whose action may be slow or fail: it ignores presses meanwhile, and reports a failure.
 * @param {string} label
 * @param {() => unknown} action
 * @param {{class?: string, icon?: string}} options the classes are in base.css
 */
export function button(label, action, options = {}) {
  const element = h(
    "button",
    { type: "button", class: options.class ?? "button" },
    options.icon && icon(options.icon),
    h("span", {}, label),
  );
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}

/** A `button` that shows only an icon. @param {string} label @param {string} path @param {() => unknown} action */
export function iconButton(label, path, action) {
  const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label };
  const element = h("button", attributes, icon(path));
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}

/**
 * Runs a control's action unless it is running already, and reports a failure.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 */
export async function whileBusy(control, action) {
  if (control.ariaBusy === "true" || control.ariaDisabled === "true") return;
  try {
    const result = action();
    if (!(result instanceof Promise)) return;
    control.ariaBusy = "true";
    await result;
  } catch (error) {
    toastFailure(error);
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * Says why something failed, and offers the way on if there is one.
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function toastFailure(error, retry) {
  return error instanceof ReloadNeeded
    ? toast(t.notLoaded, { label: t.reload, run: () => location.reload() })
    : toast(errorText(error), retry && mayPass(error) ? { label: t.retry, run: retry } : undefined);
}

/** Says something to a screen reader. @param {string} text */
export function announce(text) {
  const line = h("p", {}, text);
  document.getElementById("announcer")?.append(line);
  setTimeout(() => line.remove(), 5000);
}

/**
 * Shows a short message in place of the last one.
 * @param {string} text
 * @param {{label: string, run: () => unknown}} [action]
 * @returns {HTMLElement} remove it to take the message away early
 */
export function toast(text, action) {
  document.querySelector(".toast")?.remove();
  const element = h("div", { class: "toast" }, h("span", { role: "alert" }, text));
  if (action)
    element.append(button(action.label, () => (element.remove(), action.run()), { class: "link" }));
  // Whatever lies outside an open dialog is dimmed and out of reach.
  (
    document.querySelector("dialog[open]") ??
    document.querySelector(".tray") ??
    document.querySelector("main")
  )?.append(element);
  setTimeout(() => element.remove(), action ? 9000 : 2500 + text.length * 40);
  return element;
}

/**
 * Goes to another page without loading the document anew.
 * @param {string} path
 * @param {{state?: object, replace?: boolean}} options
 */
export function navigate(path, { state, replace } = {}) {
  history[replace ? "replaceState" : "pushState"](state ?? null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}
