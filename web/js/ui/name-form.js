// The form in which a player gives their name.

import { api, failedWith } from "../api/http.js";
import { site } from "../api/site.js";
import { commonWords } from "../i18n/common.js";
import { asPlayer, requireStill } from "../player/session.js";
import { announce, button, h, reopenPage, whileBusy } from "./dom.js";

/** @typedef {import("../api/protocol.js").Player} Player */

let forms = 0;

/** The server has been restarted with generated names since this page was loaded. */
function takeGeneratedNames() {
  site.generated_names = true;
  reopenPage({ news: commonWords.namesAreGenerated });
  return null;
}

/**
 * A field for the player's name. Sending it makes a session if need be and saves the name. A
 * newcomer may leave it empty, and is given one. Where names are generated, it can only be
 * changed for another of those.
 * @param {Player | null} me
 * @param {string} label of the button
 * @param {(me: Player) => unknown} then
 * @param {"button primary" | "button"} buttonClass a plain one only saves, which a generated name
 *   does not need
 */
export function nameForm(me, label, then, buttonClass = "button primary") {
  const savesItself = site.generated_names && buttonClass === "button";
  const id = `name-${++forms}`;
  const fault = h("p", { class: "field-error", id: `${id}-fault`, role: "alert" });
  const field = h("input", {
    id,
    type: "text",
    dir: "auto",
    autocomplete: "nickname",
    enterkeyhint: "go",
    value: me?.name,
    readonly: site.generated_names,
    placeholder: !me && (site.generated_names ? commonWords.givenName : commonWords.anyName),
    "aria-describedby": fault.id,
  });
  const submit = h("button", { class: buttonClass }, label);
  const reroll = button(me ? commonWords.anotherName : commonWords.firstName, another);

  async function send() {
    const name = field.value.trim();
    // Once the form has said that its player is gone, the next press makes a new one.
    const shown = me;
    if (shown) {
      await requireStill(shown).catch((error) => {
        if (failedWith(error, "unauthenticated")) me = null;
        throw error;
      });
    }
    // A name that was not touched may be out of date, or a stand-in for the one that was typed.
    const isTyped = !site.generated_names && name !== (shown?.name ?? "");
    return asPlayer(() => (isTyped ? api.patch("/me", { body: { name } }) : api.get("/me")));
  }

  async function another() {
    const named = await asPlayer(() => api.patch("/me", { body: { name: null } }));
    field.value = named.name;
    reroll.replaceChildren(h("span", {}, commonWords.anotherName));
    announce(named.name);
    if (savesItself) await then(named);
  }

  async function save() {
    let cause = "";
    /** @type {Player | null} */
    const saved = await send().catch((error) => {
      if (failedWith(error, "forbidden") && !error.problem?.reason) return takeGeneratedNames();
      if (!failedWith(error, "invalid")) throw error;
      cause = error.message.includes("at most") ? commonWords.longName : commonWords.blankName;
      if (error.message.includes("control")) cause = commonWords.unprintableName;
      return null;
    });
    field.ariaInvalid = `${!saved}`;
    fault.textContent = cause;
    if (!saved) return field.focus();
    field.value = (me = saved).name;
    dispatchEvent(new Event("renamed"));
    return then(saved);
  }
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => (event.preventDefault(), whileBusy(submit, save));
  return h(
    "form",
    { class: "name-form", onsubmit },
    h("label", { class: "caption", for: id }, commonWords.yourName),
    h("div", { class: "field-row" }, field, site.generated_names && reroll, !savesItself && submit),
    fault,
  );
}
