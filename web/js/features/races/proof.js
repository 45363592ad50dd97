// The hash that a race publishes at its start, and the check of it at the end.

import { recall, remember } from "../../player/settings.js";
import { h } from "../../ui/dom.js";
import { raceWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Race} Race */

/** The check means something only against the hash that was seen first. @param {Race} race */
export function noteHash({ id, deal_hash }) {
  if (deal_hash && !recall(`hash.${id}`, "sessionStorage"))
    remember(`hash.${id}`, deal_hash, "sessionStorage");
}

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Race} race */
export function proofOf({ id, deal_hash, deal }) {
  const hash = String(recall(`hash.${id}`, "sessionStorage") ?? deal_hash);
  const verdict = h("p", { class: "verdict" });
  /** @param {string} label @param {string} value */
  const fact = (label, value) => [h("dt", {}, label), h("dd", {}, h("code", {}, value))];
  const element = h(
    "details",
    { class: "proof" },
    h("summary", {}, raceWords.proof),
    h("p", { class: "soft" }, deal ? raceWords.proofAfter : raceWords.proofBefore),
    verdict,
    h(
      "dl",
      {},
      ...fact(raceWords.hash, hash),
      ...(deal ? [...fact(raceWords.salt, deal.salt), ...fact(raceWords.layout, deal.layout)] : []),
    ),
  );
  // Browsers keep their hashing from a page served without HTTPS.
  if (deal && crypto.subtle) {
    sha256(deal.salt + deal.layout).then((found) => {
      verdict.textContent = found === hash ? raceWords.proofHolds : raceWords.proofFails;
      verdict.classList.add(found === hash ? "winnable" : "lost");
      element.open ||= found !== hash;
    });
  }
  return element;
}
