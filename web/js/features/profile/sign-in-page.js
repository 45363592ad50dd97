// Signing in: `/transfer#CODE` from a transfer link, or `/transfer#key=KEY` with a recovery key.
// Nothing happens until the player agrees, since it takes the place of whoever played here.

import { api, failedWith } from "../../api/http.js";
import { mountShell } from "../../app/shell.js";
import { commonWords } from "../../i18n/common.js";
import { changePlayer, whoAmI } from "../../player/session.js";
import { toggle } from "../../ui/dialog.js";
import { fill, h, navigate, toast, whileBusy } from "../../ui/dom.js";
import { mainButton, pageLink } from "../../ui/parts.js";
import { spokenName } from "../../ui/people.js";
import { deviceWords } from "./device-words.js";
import { profileWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Player} Player */
/** @typedef {{transfer: string} | {recovery: string}} Secret */
/** @typedef {{secret: Secret, player: Player, canMerge: boolean, me: Player | null}} Offer */

/** @param {Secret} secret @returns {Promise<Offer | null>} null if it does not work */
async function lookUp(secret) {
  const me = await whoAmI();
  try {
    const { player, can_merge } = await api.post("/sessions/preview", { body: secret });
    return player && { secret, player, canMerge: can_merge, me };
  } catch (error) {
    if (failedWith(error, "invalid")) return null;
    throw error;
  }
}

/** @param {HTMLElement} panel @param {string} cause */
const refuse = (panel, cause) => fill(panel, h("p", { role: "alert" }, cause));

/** @param {HTMLElement} panel @param {Offer} offer */
function askToSignIn(panel, { secret, player, canMerge, me }) {
  const name = spokenName({ player });
  if (me?.id === player.id) {
    const onward = pageLink("/me", { class: "button primary" }, deviceWords.toProfile);
    return fill(panel, h("p", {}, deviceWords.alreadyYou(name)), onward);
  }
  const byLink = "transfer" in secret;
  let merge = canMerge;
  const consequence = h("p", { class: "soft", "aria-live": "polite" }, deviceWords.keepNote);
  /** @param {boolean} on */
  function choose(on) {
    merge = on;
    consequence.className = on ? "soft" : "caution sentence";
    consequence.textContent = on ? deviceWords.keepNote : profileWords.leavesGames;
  }

  async function proceed() {
    try {
      changePlayer((await api.post("/sessions", { body: { ...secret, merge } })).player);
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
      toggle(deviceWords.keepGames, merge, choose),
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
      const offer = await lookUp({ recovery: field.value });
      if (offer) return askToSignIn(panel, offer);
      fault.textContent = deviceWords.wrongKey;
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
  if (offer) return askToSignIn(panel, offer);
  if (key === undefined) return refuse(panel, profileWords.deadLink);
  // A key lasts, so it must not stay in the address.
  history.replaceState(null, "", "#key=");
  askForKey(panel, key);
}
