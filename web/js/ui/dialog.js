// Modal dialogs: a sheet at the bottom of a phone, a card in the middle of a larger screen.

import { tableWords } from "../i18n/table.js";
import { h, iconButton, toast } from "./dom.js";
import { ICONS } from "./icons.js";
import { loadStyles } from "./loading.js";

loadStyles("dialogs.css");

let opened = 0;

/**
 * Opens a dialog in place of any other. Escape, its cross or a tap outside closes it, and focus
 * returns to where it was. Give a control `autofocus` to start there.
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 * @param {{class?: string}} options
 */
export function openDialog(title, content, options = {}) {
  for (const other of document.querySelectorAll("dialog")) other.close();
  const id = `dialog-title-${++opened}`;
  const cross = iconButton(tableWords.close, ICONS.close, () => void dialog.close());
  // The body takes focus so that a long text can be scrolled from the keyboard.
  const body = h("div", { class: "dialog-body", tabindex: 0 }, ...content);
  const dialog = h(
    "dialog",
    { class: options.class, "aria-labelledby": id },
    h("div", { class: "dialog-head" }, h("h2", { id }, title), cross),
    body,
  );
  if (!body.querySelector("[autofocus]")) body.autofocus = true;

  // A selection dragged out of a field also ends in a click outside, so the press must begin there.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (pressedOutside = target === dialog));
  // The rest of the double click that opened it must neither close it nor press what is there.
  let clicked = false;
  dialog.addEventListener(
    "click",
    (event) => {
      clicked ||= event.detail !== 2;
      if (clicked) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    { capture: true },
  );
  dialog.addEventListener(
    "click",
    ({ target }) => pressedOutside && target === dialog && dialog.close(),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * One choice out of a few, side by side.
 * @template Value
 * @param {string} legend
 * @param {[Value, string | Node][]} options
 * @param {Value} current
 * @param {(value: Value) => void} onChange
 */
export function choice(legend, options, current, onChange) {
  const name = `choice-${++opened}`;
  const labels = options.map(([value, label]) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name,
        checked: value === current,
        onchange: () => onChange(value),
      }),
      h("span", {}, label),
    ),
  );
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, ...labels));
}

/**
 * An on-off switch.
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => void} onChange
 */
export function toggle(label, on, onChange) {
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    checked: on,
    onchange: () => {
      onChange(input.checked);
    },
  });
  return h("label", { class: "toggle" }, h("span", {}, label), input);
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field @returns whether its text was copied */
export function copyFrom(field) {
  field.select();
  // The clipboard API is missing on a page served without HTTPS, as on a home network.
  return (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
}

/**
 * A link to pass on, with a button that copies it.
 * @param {string} url
 * @param {{label: string, copy: string, copied: string}} words
 */
export function linkField(url, words) {
  const field = h("input", {
    type: "text",
    readonly: true,
    value: url,
    "aria-label": words.label,
    onfocus: () => {
      field.select();
    },
  });
  const copy = async () => (await copyFrom(field)) && toast(words.copied);
  return h(
    "div",
    { class: "field-row" },
    field,
    h(
      "button",
      { type: "button", class: "button primary", autofocus: true, onclick: copy },
      words.copy,
    ),
  );
}
