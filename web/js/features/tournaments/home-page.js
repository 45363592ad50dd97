// `/t`: the place to enter a tournament's code, to host one, and to find one's own again.

import { api, failedWith } from "../../api/http.js";
import { mountShell } from "../../app/shell.js";
import { formatDate } from "../../i18n/language.js";
import { whoAmI } from "../../player/session.js";
import { button, fill, h, navigate, whileBusy } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { pagedList } from "../../ui/paged-list.js";
import { dotted, pageLink, section } from "../../ui/parts.js";
import { tournamentLabels } from "./labels.js";
import { showNewTournament } from "./options.js";
import { phaseOf, titleOf } from "./phase.js";
import { tournamentWords } from "./words.js";

loadStyles("lists.css");

function codeForm() {
  const fault = h("p", { class: "field-error", id: "code-fault", role: "alert" });
  const field = h("input", {
    id: "code",
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    enterkeyhint: "go",
    placeholder: "0000 0000",
    "aria-describedby": fault.id,
  });
  const submit = h("button", { class: "button primary" }, tournamentWords.enter);
  async function find() {
    fault.textContent = "";
    try {
      const body = { code: field.value };
      const { id } = await api.post("/tournaments/find", { body, query: { top: 0 } });
      navigate(`/t/${id}`);
    } catch (error) {
      if (failedWith(error, "invalid")) fault.textContent = tournamentWords.badCode;
      else if (failedWith(error, "not_found")) fault.textContent = tournamentWords.unknownCode;
      else throw error;
      field.ariaInvalid = "true";
      field.focus();
    }
  }
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => (event.preventDefault(), whileBusy(submit, find));
  return h(
    "form",
    { class: "code-form", onsubmit },
    h("label", { class: "caption", for: field.id }, tournamentWords.codeFromHost),
    h("div", { class: "field-row" }, field, submit),
    fault,
  );
}

/** @param {import("../../api/protocol.js").TournamentSummary} tournament @param {string} myId */
function row(tournament, myId) {
  const facts = dotted(
    formatDate(tournament.created_at, { dateStyle: "medium" }),
    phaseOf(tournament),
    tournament.host_id === myId && tournamentWords.youHost,
  );
  return h(
    "li",
    {},
    pageLink(
      `/t/${tournament.id}`,
      { class: "row-text row-link" },
      h("b", { class: "sentence", dir: "auto" }, titleOf(tournament)),
      h("small", {}, facts),
    ),
  );
}

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const me = await whoAmI();
  if (signal.aborted) return;
  const { content } = mountShell(root, "tournament", tournamentLabels.title, "narrow");
  fill(
    content,
    section(tournamentWords.joinOne, codeForm()),
    section(
      tournamentWords.hostOne,
      h("p", { class: "soft" }, tournamentWords.pitch),
      button(tournamentWords.newTournament, showNewTournament),
    ),
    me &&
      section(
        tournamentWords.mine,
        pagedList(
          (cursor) => api.get("/me/tournaments", { query: { cursor } }),
          (tournament) => row(tournament, me.id),
          tournamentWords.noneYet,
        ),
      ),
  );
}
