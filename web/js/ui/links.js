// Links to pass on: to copy, to send, or to scan.

import { api } from "../api/http.js";
import { absoluteUrl } from "../api/site.js";
import { commonWords } from "../i18n/common.js";
import { language } from "../i18n/language.js";
import { tableWords } from "../i18n/table.js";
import { linkField } from "./dialog.js";
import { button, h, icon } from "./dom.js";
import { ICONS } from "./icons.js";
import { loadStyles } from "./loading.js";

loadStyles("widgets.css");

/** Scanners want this many light modules around a code. */
const QUIET_ZONE = 4;
const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/**
 * A page's full address. A messenger does not say what language its user reads, so the link does;
 * that changes only the preview.
 * @param {string} path
 * @param {string} [fragment] never reaches the server, so it can hold a secret
 */
export function publicLink(path, fragment = "") {
  const url = new URL(absoluteUrl(path));
  if (language() !== "en") url.searchParams.set("lang", language());
  url.hash = fragment;
  return url.href;
}

/** @param {string} url */
export function qrCode(url) {
  const frame = h("div", { class: "qr", role: "img", "aria-label": commonWords.qr });
  /** @param {import("../api/protocol.js").QrCode} code */
  function draw({ rows }) {
    const runs = rows.flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map(
        ({ index, 0: { length } }) => `M${index} ${y}h${length}v1H${index}z`,
      ),
    );
    const picture = icon(runs.join(""));
    const side = rows.length + 2 * QUIET_ZONE;
    picture.removeAttribute("class");
    picture.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`);
    // A forced dark mode darkens backgrounds, so the light modules are drawn too.
    const paper = document.createElementNS(picture.namespaceURI, "path");
    paper.setAttribute("d", `M${-QUIET_ZONE} ${-QUIET_ZONE}h${side}v${side}h${-side}z`);
    picture.prepend(paper);
    frame.append(picture);
  }
  // The link works without its picture.
  api.post("/qr", { body: { text: url } }).then(draw, () => frame.remove());
  return frame;
}

/** The system's share sheet, where there is one. @param {ShareData} data */
export const sendButton = (data) =>
  "share" in navigator &&
  // Closing the sheet without sending is reported as a failure.
  button(commonWords.send, () => navigator.share(data).catch(() => {}), { icon: ICONS.share });

/** @param {string} url @param {string} note what the link lets its holder do */
export const linkToPass = (url, note) =>
  h(
    "div",
    { class: "link-to-pass" },
    qrCode(url),
    h("div", { class: "stack" }, h("p", {}, note), sendButton({ title: tableWords.name, url })),
    linkField(url, commonWords.link),
    LOOPBACK.test(location.hostname) && h("p", { class: "soft" }, commonWords.loopback),
  );
