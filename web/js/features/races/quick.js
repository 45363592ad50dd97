// "Race now": asks the server for a seat, and goes to it.

import { api } from "../../api/http.js";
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

/** It says beforehand that strangers can watch. @param {Suits} [suits] */
export const raceNowButton = (suits) =>
  h(
    "div",
    { class: "race-now" },
    mainButton(raceLabels.raceNow, () => raceNow(suits)),
    h("small", { class: "soft" }, raceLabels.raceNowNote),
  );

/** Whether "Race now" led to the page on show. The history keeps this through a reload. */
export const hasAsked = () => !!history.state?.hasAsked;
