// Small tools that every page uses: elements, icons, messages and navigation.

import { mayPass } from "../api/http.js";
import { currentPath, siteUrl } from "../api/site.js";
import { errorText } from "../i18n/errors.js";
import { tableWords } from "../i18n/table.js";
import { ReloadNeeded } from "./loading.js";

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

/** @param {string} path one of ICONS */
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
  // What went wrong last time is about to be tried again, or has been given up.
  document.querySelector(".toast.failed")?.remove();
  try {
    const result = action();
    if (!(result instanceof Promise)) return;
    control.ariaBusy = "true";
    await result;
  } catch (error) {
    toastFailure(error).classList.add("failed");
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
    ? toast(tableWords.notLoaded, { label: tableWords.reload, run: () => location.reload() })
    : toast(
        errorText(error),
        retry && mayPass(error) ? { label: tableWords.retry, run: retry } : undefined,
      );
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
  history[replace ? "replaceState" : "pushState"](state ?? null, "", siteUrl(path));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Mounts the page on show anew. @param {object} [state] */
export const reopenPage = (state) =>
  navigate(currentPath() + location.search + location.hash, { state, replace: true });
