// The people around a game or a race: who is here, their reactions, and muting them.

import { commonWords } from "../i18n/common.js";
import { crowdWords } from "../i18n/crowd.js";
import { tableWords } from "../i18n/table.js";
import { recall, remember } from "../player/settings.js";
import { openDialog, toggle } from "./dialog.js";
import { announce, fill, h, icon, toast } from "./dom.js";
import { ICONS } from "./icons.js";
import { loadStyles } from "./loading.js";
import { within } from "./parts.js";
import { avatar, nameOf, spokenName } from "./people.js";

/**
 * @typedef {import("../api/protocol.js").GameServerMessage
 *   | import("../api/protocol.js").RaceServerMessage
 *   | import("../api/protocol.js").TournamentServerMessage} Message
 * @typedef {keyof typeof EMOJI} ReactionName
 * @typedef {"reactions" | "suggestions"} Noise
 *
 * What a live game and a live race have in common.
 * @typedef {object} Room
 * @property {import("../api/protocol.js").Presence | null} presence
 * @property {(message: import("../api/protocol.js").RaceClientMessage) => boolean} tell
 * @property {(name: "message" | "connection", listener: (detail: any) => void,
 *   signal: AbortSignal) => void} on
 */

loadStyles("crowd.css");

const EMOJI = { like: "👍", clap: "👏", wow: "😮", laugh: "😂", think: "🤔", fire: "🔥" };
const BUBBLE_MS = 3500;
const MOST_BUBBLES = 5;

/** @param {Noise} noise */
export const isMuted = (noise) => recall(`muted.${noise}`) === true;

/** @param {import("../api/protocol.js").Player | null} by */
export const speakerName = (by) =>
  by ? nameOf({ player: by }) : h("span", { class: "person" }, commonWords.guest);

export class Crowd {
  /** Where reactions float up. The page gives it a place. */
  bubbles = h("div", { class: "bubbles", "aria-hidden": "true" });
  #room;
  #signal;

  /** @param {Room} room @param {AbortSignal} signal */
  constructor(room, signal) {
    this.#room = room;
    this.#signal = signal;
    room.on("message", (message) => this.hear(message), signal);
    // The server keeps the choice with the socket, so each new one is told again.
    const renewMuting = () =>
      (isMuted("reactions") || isMuted("suggestions")) && this.#tellMuting();
    room.on("connection", renewMuting, signal);
    renewMuting();
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === "reaction") this.#float(message);
    else if (message.type === "error" && !message.id && message.code === "rate_limited")
      toast(crowdWords.slowDown);
  }

  /** @param {Noise} noise @param {boolean} muted */
  mute(noise, muted) {
    remember(`muted.${noise}`, muted || null);
    this.#tellMuting();
  }

  /** One button for each reaction. @param {() => void} [onSent] */
  reactionButtons(onSent) {
    /** @param {ReactionName} reaction */
    const send = (reaction) =>
      this.#room.tell({ type: "react", reaction }) ? onSent?.() : toast(tableWords.offline);
    const names = /** @type {ReactionName[]} */ (Object.keys(EMOJI));
    return h(
      "div",
      { class: "reactions", role: "group", "aria-label": crowdWords.reactionsTitle },
      ...names.map((name) =>
        h(
          "button",
          { type: "button", "aria-label": crowdWords.reactions[name], onclick: () => send(name) },
          EMOJI[name],
        ),
      ),
    );
  }

  /**
   * How many are watching; it opens the list of them.
   * @param {Noise[]} noises those that can be muted here
   * @param {AbortSignal} signal
   */
  counter(noises, signal) {
    const number = h("b");
    const element = h(
      "button",
      { type: "button", class: "crowd-count", onclick: () => this.showDialog(noises) },
      icon(ICONS.eye),
      number,
    );
    const update = () => {
      const watchers = this.#room.presence?.watchers ?? 0;
      element.hidden = !watchers;
      number.textContent = `${watchers}`;
      element.ariaLabel = element.title = tableWords.watchers(watchers);
    };
    this.#onPresence(update, signal);
    return element;
  }

  /** @param {Noise[]} noises */
  muteSwitches(noises) {
    const labels = { reactions: crowdWords.showReactions, suggestions: crowdWords.showSuggestions };
    /** @param {Noise} noise */
    const onOff = (noise) => toggle(labels[noise], !isMuted(noise), (on) => this.mute(noise, !on));
    return h("div", {}, ...noises.map(onOff));
  }

  /** @param {Noise[]} noises @param {import("./dom.js").Child} [extra] goes below the people */
  showDialog(noises, extra) {
    const people = h("div", { class: "stack" });
    const dialog = openDialog(crowdWords.whoIsHere, [
      people,
      extra,
      this.reactionButtons(() => dialog.close()),
      this.muteSwitches(noises),
    ]);
    const open = within(this.#signal);
    dialog.addEventListener("close", () => open.abort());
    this.#onPresence(() => fill(people, ...whoIsHere(this.#room.presence)), open.signal);
  }

  /** @param {() => void} update is also called at once @param {AbortSignal} signal */
  #onPresence(update, signal) {
    this.#room.on("message", ({ type }) => type === "presence" && update(), signal);
    update();
  }

  #tellMuting() {
    const [reactions, suggestions] = [isMuted("reactions"), isMuted("suggestions")];
    this.#room.tell({ type: "mute", reactions, suggestions });
  }

  /** @param {import("../api/protocol.js").Reaction} message */
  #float({ reaction, by }) {
    if (isMuted("reactions") || !Object.hasOwn(EMOJI, reaction)) return;
    const bubble = h("p", { class: "bubble" }, speakerName(by), h("b", {}, EMOJI[reaction]));
    // A crowd must not drown out the moves for somebody who listens to the page.
    if (!this.bubbles.children.length)
      announce(
        `${by ? spokenName({ player: by }) : commonWords.guest}: ${crowdWords.reactions[reaction]}`,
      );
    this.bubbles.append(bubble);
    if (this.bubbles.children.length > MOST_BUBBLES) this.bubbles.firstChild?.remove();
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }
}

/** @param {import("../api/protocol.js").Presence | null} presence */
function whoIsHere(presence) {
  const { watchers = 0, named_watchers: named = [], players = [] } = presence ?? {};
  /** @param {import("../api/protocol.js").Player} player @param {boolean} online */
  const chip = (player, online) =>
    h("li", {}, avatar({ player }), nameOf({ player }, !online && commonWords.away));
  const rest = watchers - named.length;
  return [
    players.length > 0 && h("h3", {}, crowdWords.players),
    players.length > 0 &&
      h("ul", { class: "chips" }, ...players.map(({ player, online }) => chip(player, online))),
    h("h3", {}, crowdWords.watchers),
    watchers
      ? h(
          "ul",
          { class: "chips" },
          ...named.map((player) => chip(player, true)),
          rest > 0 &&
            h(
              "li",
              { class: "rest" },
              named.length ? crowdWords.others(rest) : crowdWords.guests(rest),
            ),
        )
      : h("p", { class: "soft" }, crowdWords.nobody),
  ];
}
