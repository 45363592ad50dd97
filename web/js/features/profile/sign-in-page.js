// Signing in: `/transfer#CODE` from a transfer link, or `/transfer#key=KEY` with a recovery key.
// Nothing happens until the player agrees, since it takes the place of whoever played here.

import { api, failedWith } from "../../api/http.js";
import { mountShell } from "../../app/shell.js";
import { commonWords } from "../../i18n/common.js";
import { changePlayer, whoAmI } from "../../player/session.js";
import { remember } from "../../player/settings.js";
import { toggle } from "../../ui/dialog.js";
import { fill, h, navigate, toast, whileBusy } from "../../ui/dom.js";
import { mainButton, pageLink } from "../../ui/parts.js";
import { spokenName } from "../../ui/people.js";
import { deviceWords } from "./device-words.js";
import { profileWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Player} Player */
/** @typedef {{transfer: string} | {recovery: string}} Secret */
/**
 * @typedef {object} Offer
 * @property {Secret} secret
 * @property {Player} player whom it signs in
 * @property {Player | null} me who plays here now
 * @property {boolean} canMerge `me` has something to take along
 * @property {boolean} canReturn a key or another device leads to `me`
 */

/** @param {Secret} secret @returns {Promise<Offer | string>} or else why it does not work */
async function lookUp(secret) {
  const me = await whoAmI();
  const preview = await api.post("/sessions/preview", { body: secret }).catch((error) => {
    if (!failedWith(error, "invalid")) throw error;
  });
  if (preview?.player) {
    const { player, can_merge: canMerge, can_return: canReturn } = preview;
    return { secret, player, me, canMerge, canReturn };
  }
  if ("transfer" in secret) return profileWords.deadLink;
  return !preview || preview.not_a_key ? deviceWords.notAKey : deviceWords.wrongKey;
}

/** An app on a phone's home screen cannot open a transfer link, so one may be pasted. @param {string} typed */
function secretIn(typed) {
  const transfer = /\/transfer#(\w+)\s*$/.exec(typed)?.[1];
  return transfer ? { transfer } : { recovery: typed };
}

/** @param {HTMLElement} panel @param {string} cause */
const refuse = (panel, cause) => fill(panel, h("p", { role: "alert" }, cause));

/** @param {HTMLElement} panel @param {Offer} offer */
function askToSignIn(panel, { secret, player, me, canMerge, canReturn }) {
  const name = spokenName({ player });
  if (me?.id === player.id) {
    const onward = pageLink("/me", { class: "button primary" }, deviceWords.toProfile);
    return fill(panel, h("p", {}, deviceWords.alreadyYou(name)), onward);
  }
  const byLink = "transfer" in secret;
  // A merge deletes the profile, which may be somebody else's. It is the default only where the
  // profile would otherwise be lost.
  let merge = canMerge && !canReturn;
  const consequence = h("p", { "aria-live": "polite" });
  /** @param {boolean} on */
  function choose(on) {
    merge = on;
    const [ifMerged, ifLeft] = canReturn
      ? [deviceWords.mergeNote, deviceWords.staysWhole]
      : [deviceWords.keepNote, deviceWords.gamesLost];
    consequence.className = on === canReturn ? "caution sentence" : "soft";
    consequence.textContent = on ? ifMerged : ifLeft;
  }
  choose(merge);

  async function proceed() {
    try {
      const body = { ...secret, merge, sign_out: true };
      changePlayer((await api.post("/sessions", { body })).player);
      remember("signedIn", true);
      navigate("/me", { replace: true, state: { news: profileWords.welcome(name) } });
    } catch (error) {
      if (failedWith(error, "race_running")) toast(deviceWords.stillRacing);
      else if (failedWith(error, "not_found"))
        refuse(panel, byLink ? profileWords.deadLink : deviceWords.wrongKey);
      else throw error;
    }
  }
  const keeping = me &&
    canMerge && [
      h("p", { class: "sentence" }, deviceWords.hasGames(spokenName({ player: me }))),
      toggle(canReturn ? deviceWords.merge : deviceWords.keepGames, merge, choose),
      consequence,
    ];
  fill(
    panel,
    h(
      "p",
      { class: "sentence" },
      deviceWords.becomes(name),
      " ",
      byLink ? profileWords.ownLinkOnly : deviceWords.ownKeyOnly,
    ),
    ...(keeping || []),
    mainButton(profileWords.proceed, proceed),
    pageLink("/", { class: "button" }, commonWords.cancel),
  );
}

/** @param {HTMLElement} panel @param {string} scanned */
function askForKey(panel, scanned) {
  const fault = h("p", { class: "field-error", id: "key-fault", role: "alert" });
  const field = h("input", {
    id: "key",
    type: "text",
    value: scanned,
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "aria-describedby": fault.id,
  });
  const submit = h("button", { class: "button primary" }, deviceWords.next);
  async function check() {
    fault.textContent = "";
    field.ariaInvalid = null;
    try {
      const offer = await lookUp(secretIn(field.value));
      if (typeof offer !== "string") return askToSignIn(panel, offer);
      fault.textContent = offer;
    } catch (error) {
      if (!failedWith(error, "rate_limited")) throw error;
      fault.textContent = deviceWords.tooManyKeys;
    }
    field.ariaInvalid = "true";
    field.focus();
  }
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => (event.preventDefault(), whileBusy(submit, check));
  const label = h("label", { class: "caption", for: field.id }, deviceWords.key);
  const row = h("div", { class: "field-row" }, field, submit);
  fill(
    panel,
    h("p", {}, deviceWords.enterKey),
    h("form", { class: "name-form key-form", onsubmit }, label, row, fault),
  );
  if (scanned) whileBusy(submit, check);
}

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const code = location.hash.slice(1);
  const key = /^key=(.*)/.exec(code)?.[1];
  const offer = key === undefined && code ? await lookUp({ transfer: code }) : null;
  if (signal.aborted) return;
  const { content } = mountShell(
    root,
    "me",
    key === undefined ? profileWords.arrival : deviceWords.useKey,
    "narrow",
  );
  const panel = content.appendChild(h("div", { class: "panel sheet" }));
  if (offer && typeof offer !== "string") return askToSignIn(panel, offer);
  if (key === undefined) return refuse(panel, profileWords.deadLink);
  // A key lasts, so it must not stay in the address.
  history.replaceState(null, "", "#key=");
  askForKey(panel, key);
}
