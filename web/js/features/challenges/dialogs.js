// The link to a challenge, and the list of the player's challenges.

import { api, failedWith } from "../../api/http.js";
import { commonWords } from "../../i18n/common.js";
import { formatDate, formatDuration } from "../../i18n/language.js";
import { tableWords } from "../../i18n/table.js";
import { asPlayer, knownPlayer, whoAmI } from "../../player/session.js";
import { remember } from "../../player/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { h, toast } from "../../ui/dom.js";
import { linkToPass, publicLink } from "../../ui/links.js";
import { loadStyles } from "../../ui/loading.js";
import { nameForm } from "../../ui/name-form.js";
import { pagedList } from "../../ui/paged-list.js";
import { pageLink, placeBadge, wholeFacts } from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { challengeLabels } from "./labels.js";
import { challengeWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").Challenge} Challenge */

loadStyles("lists.css");

/** @param {string} id */
export const challengeLink = (id) => linkToPass(publicLink(`/c/${id}`), challengeWords.linkNote);

/** A win that only the device has is sent first, as for any request about a game. @param {string} game_id */
export async function challengeWith(game_id) {
  const challenge = await asPlayer(() =>
    api.post("/games/{game_id}/challenge", { path: { game_id } }),
  ).catch((error) => {
    if (failedWith(error, "offline")) return challengeWords.notSent;
    if (failedWith(error, "forbidden") && !error.problem?.reason)
      return challengeWords.playedElsewhere;
    throw error;
  });
  if (typeof challenge === "string") return void toast(challenge);
  remember("challenger", challenge.challenger.player.id);
  openDialog(challengeLabels.create, [
    challengeLink(challenge.id),
    nameForm(knownPlayer(), challengeWords.save, () => toast(challengeWords.saved), "button"),
    pageLink(`/c/${challenge.id}`, { class: "button" }, challengeLabels.results),
  ]);
}

/** @param {Challenge} challenge */
function challengeRow({ id, suits, created_at, players, challenger, you }) {
  const day = formatDate(new Date(created_at), { day: "numeric", month: "short" });
  const state = you?.status === "playing" ? challengeWords.underWay : challengeWords.gaveUp;
  const outcome = you?.status === "won" ? formatDuration(you.time_ms ?? 0) : state;
  return h(
    "li",
    {},
    pageLink(
      `/c/${id}`,
      { class: "row-text row-link" },
      nameOf(challenger, you?.is_challenger && commonWords.you),
      h(
        "small",
        {},
        ...wholeFacts(day, tableWords.suits(suits), challengeWords.players(players), outcome),
      ),
    ),
    players > 1 && you?.place ? placeBadge(you.place) : null,
  );
}

export async function showMine() {
  const me = await whoAmI();
  /** @param {string | undefined} cursor */
  const fetchPage = async (cursor) =>
    me ? api.get("/me/challenges", { query: { cursor } }) : { items: [], next_cursor: null };
  openDialog(challengeLabels.mine, [pagedList(fetchPage, challengeRow, challengeWords.none)]);
}
