// The moderator's page, `/admin`: the way in, and the frame of its lists.

import { api, failedWith } from "../../api/http.js";
import { mountShell } from "../../app/shell.js";
import { recall, remember } from "../../player/settings.js";
import { choice } from "../../ui/dialog.js";
import { button, fill, h, whileBusy } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { LISTS } from "./admin-lists.js";
import { adminWords } from "./admin-words.js";

/** @typedef {keyof typeof LISTS} ListName */

loadStyles("menus.css");
loadStyles("lists.css");
loadStyles("style.css", import.meta.url);

/** @param {string} token */
const isAccepted = async (token) =>
  /^[!-~]+$/.test(token) &&
  api.get("/admin/log", { token, query: { limit: 1 } }).then(
    () => true,
    (error) =>
      failedWith(error, "unauthenticated") || failedWith(error, "forbidden")
        ? false
        : Promise.reject(error),
  );

/** @param {(token: string) => void} enter */
function tokenForm(enter) {
  const fault = h("p", { class: "field-error", id: "token-fault", role: "alert" });
  const field = h("input", {
    id: "token",
    type: "password",
    autocomplete: "current-password",
    required: true,
    "aria-describedby": fault.id,
  });
  const submit = h("button", { class: "button primary" }, adminWords.signIn);
  async function check() {
    const token = field.value.trim();
    if (await isAccepted(token)) return enter(token);
    fault.textContent = adminWords.wrongToken;
    field.ariaInvalid = "true";
    field.select();
  }
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => (event.preventDefault(), whileBusy(submit, check));
  return h(
    "form",
    { class: "panel sheet", onsubmit },
    h(
      "div",
      {},
      h("label", { class: "caption", for: field.id }, adminWords.token),
      h("div", { class: "field-row" }, field, submit),
    ),
    fault,
    h("p", { class: "soft" }, adminWords.tokenNote),
  );
}

/** @param {string} token @param {() => void} leave */
function desk(token, leave) {
  const names = /** @type {ListName[]} */ (Object.keys(LISTS));
  let current = names.find((name) => `#${name}` === location.hash) ?? names[0];
  const list = h("div", { class: "admin-list", tabindex: -1 });
  const load = () => fill(list, LISTS[current](context));
  /** @type {import("./admin-lists.js").Desk} */
  const context = {
    token,
    search: { text: "", banned: false },
    // The row that had the focus is drawn anew.
    refresh: () => (load(), list.focus({ preventScroll: true })),
  };
  /** @type {[ListName, string][]} */
  const options = names.map((name) => [name, adminWords.tabs[name]]);
  const tabs = choice(adminWords.list, options, current, (name) => {
    current = name;
    history.replaceState(null, "", `#${name}`);
    load();
  });
  tabs.classList.add("tabs");
  load();
  return h(
    "div",
    { class: "panel sheet" },
    tabs,
    list,
    h(
      "div",
      { class: "actions" },
      button(adminWords.refresh, load, { icon: ICONS.again }),
      button(adminWords.signOut, leave),
    ),
  );
}

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const kept = recall("adminToken", "sessionStorage");
  const stillWorks = kept && (await isAccepted(kept));
  if (signal.aborted) return;
  const { heading, content } = mountShell(root, "admin", adminWords.title, "admin");
  /** @param {string | null} token */
  function show(token) {
    remember("adminToken", token, "sessionStorage");
    fill(content, token ? desk(token, () => show(null)) : tokenForm(show));
    (token ? heading : content.querySelector("input"))?.focus();
  }
  show(stillWorks ? kept : null);
}
