// How people are shown. A name is a stranger's text: it is set apart from the words around it, and
// a label that the server vouches for looks like nothing that a name can hold.

import { commonWords } from "../i18n/common.js";
import { knownPlayer } from "../player/session.js";
import { h, icon } from "./dom.js";
import { ICONS } from "./icons.js";
import { loadStyles } from "./loading.js";

/**
 * @typedef {import("../api/protocol.js").Player} Player
 * @typedef {{player: Player, computer?: import("../api/protocol.js").Racer["computer"]}} Person
 */

loadStyles("people.css");

const COLOURS = 8;

/** @param {Person} person */
const plainName = ({ player, computer }) =>
  computer ? commonWords.computer : player.name || commonWords.deleted;

/** @param {Person} person */
const machineLabel = ({ player, computer }) =>
  computer ? (commonWords.levels[computer] ?? commonWords.bot) : player.bot && commonWords.bot;

/** A name for the middle of a sentence, where it must not reorder its neighbours. @param {Person} person */
export function spokenName(person) {
  const label = machineLabel(person);
  return `\u2068${plainName(person)}\u2069` + (label ? ` (${label})` : "");
}

/** @param {string} text */
export const tag = (text) => h("span", { class: "tag" }, text);

/**
 * A name with its labels, on one line.
 * @param {Person} person
 * @param {(string | false | null | undefined)[]} labels
 */
export function nameOf(person, ...labels) {
  const machine = machineLabel(person);
  const { id, name } = person.player;
  const isOther = !!name && !person.computer && id !== knownPlayer()?.id;
  return h(
    "span",
    { class: "person", "data-player": isOther && id },
    h("bdi", { title: plainName(person) }, plainName(person)),
    machine && h("span", { class: "tag machine" }, icon(ICONS.robot), machine),
    ...labels.map((label) => label && tag(label)),
  );
}

/** A disc with an initial, in a colour that stays with the player. @param {Person} person */
export function avatar({ player }) {
  const colour = [...player.id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % COLOURS;
  const initial = /[\p{L}\p{N}\p{Emoji_Presentation}]/u.exec(player.name)?.[0].toUpperCase();
  return h(
    "span",
    {
      class: "avatar",
      "aria-hidden": "true",
      "data-colour": !player.bot && colour,
      "data-initial": !player.bot && (initial ?? "?"),
    },
    player.bot && icon(ICONS.robot),
  );
}

/** @param {import("../api/protocol.js").GameInfo} game @returns {Person} */
export const ownerOf = ({ owner, computer }) => ({ player: owner, computer });
