// The hash that a race or a round publishes at its start, and the check of it at the end.

import { recall, remember } from "../player/settings.js";
import { h } from "../ui/dom.js";
import { contestWords } from "./words.js";

/**
 * @typedef {object} Sealed
 * @property {string} id any name that no other deal has
 * @property {string | null} deal_hash
 * @property {import("../api/protocol.js").RevealedDeal | null} deal
 */

/** The check means something only against the hash that was seen first. @param {Sealed} sealed */
export function noteHash({ id, deal_hash }) {
  if (deal_hash && !recall(`hash.${id}`, "sessionStorage"))
    remember(`hash.${id}`, deal_hash, "sessionStorage");
}

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Sealed} sealed */
export function proofOf({ id, deal_hash, deal }) {
  const hash = String(recall(`hash.${id}`, "sessionStorage") ?? deal_hash);
  const verdict = h("p", { class: "verdict" });
  /** @param {string} label @param {string} value */
  const fact = (label, value) => [h("dt", {}, label), h("dd", {}, h("code", {}, value))];
  const element = h(
    "details",
    { class: "proof" },
    h("summary", {}, contestWords.proof),
    h("p", { class: "soft" }, deal ? contestWords.proofAfter : contestWords.proofBefore),
    verdict,
    h(
      "dl",
      {},
      ...fact(contestWords.hash, hash),
      ...(deal
        ? [...fact(contestWords.salt, deal.salt), ...fact(contestWords.layout, deal.layout)]
        : []),
    ),
  );
  // Browsers keep their hashing from a page served without HTTPS.
  if (deal && crypto.subtle) {
    sha256(deal.salt + deal.layout).then((found) => {
      verdict.textContent = found === hash ? contestWords.proofHolds : contestWords.proofFails;
      verdict.classList.add(found === hash ? "winnable" : "lost");
      element.open ||= found !== hash;
    });
  }
  return element;
}
