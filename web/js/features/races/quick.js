// "Race now": asks the server for a seat, and goes to it.

import { api } from "../../api/http.js";
import { site } from "../../api/site.js";
import { findPage, importPage } from "../../app/routes.js";
import { asPlayer } from "../../player/session.js";
import { settings } from "../../player/settings.js";
import { h, navigate } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { mainButton } from "../../ui/parts.js";
import { raceLabels } from "./labels.js";

/** @typedef {import("../../api/protocol.js").QuickRace["suits"]} Suits */

loadStyles("quick.css", import.meta.url);

/** @param {Suits} suits */
export async function raceNow(suits = settings.suits) {
  // The race starts within seconds, so its page is fetched while the server finds a seat.
  importPage(findPage("/r/any").module).catch(() => {});
  const { id } = await asPlayer(() => api.post("/races/quick", { body: { suits } }));
  navigate(`/r/${id}`, { state: { hasAsked: true } });
}

/**
 * It says beforehand that strangers can watch, or why there are no races.
 * @param {Suits} [suits]
 */
export function raceNowButton(suits) {
  const start = mainButton(raceLabels.raceNow, () => raceNow(suits));
  start.disabled = !!site.solver_off;
  const note = site.solver_off ? raceLabels.noRaces : raceLabels.raceNowNote;
  return h("div", { class: "race-now" }, start, h("small", { class: "soft" }, note));
}

/** Whether "Race now" led to the page on show. The history keeps this through a reload. */
export const hasAsked = () => !!history.state?.hasAsked;
