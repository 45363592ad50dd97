// The waiting room.

import { r } from "../../i18n/race.js";
import { w } from "../../i18n/together.js";
import { api } from "../../net/api.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, iconButton, ICONS, navigate } from "../../ui/dom.js";
import { GLYPHS } from "../together/icons.js";
import { nameForm } from "../together/identity.js";
import { linkToPass, publicLink } from "../together/links.js";
import { liveRows, mainButton, section, setText } from "../together/parts.js";
import { avatar, nameOf, spokenName } from "../together/people.js";
import { mountShell } from "../together/shell.js";
import { LEVELS, showNewRace, showOptions, termsOf } from "./options.js";
import { isAway } from "./standings.js";
import { connectionNotice } from "./status.js";

/**
 * @typedef {import("../../state/live-race.js").LiveRace} LiveRace
 * @typedef {import("../../net/protocol.js").Racer} Racer
 */

const SEATS = 8;

/** @param {LiveRace} live @param {Racer} racer */
const isMissing = (live, racer) => racer !== live.seat && (racer.awaited || isAway(live, racer));

/** @param {LiveRace} live @param {Racer} racer */
function seatRow(live, racer) {
  const { id } = racer.player;
  const mine = id === live.me?.id;
  const absence = isMissing(live, racer) && (racer.awaited ? r.notHere : w.away);
  const remove = async () => live.adopt(await api.delete(`${live.path}/racers/${id}`));
  return h(
    "li",
    { class: absence && "away" },
    avatar(racer),
    nameOf(racer, mine && w.you, id === live.race.host_id && r.host, absence),
    mine
      ? iconButton(r.rename, GLYPHS.pencil, () => showRename(live))
      : live.isHost && iconButton(r.remove(spokenName(racer)), ICONS.close, remove),
  );
}

/** @param {LiveRace} live */
function showRename(live) {
  const form = nameForm(live.me, r.save, (me) => (live.signIn(me), dialog.close()));
  form.querySelector("input")?.setAttribute("autofocus", "");
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(r.rename, [form]);
}

/** @param {LiveRace} live */
function computerButtons(live) {
  const add = LEVELS.map((level) =>
    button(r.levels[level], async () =>
      live.adopt(await api.post(`${live.path}/computers`, { level })),
    ),
  );
  return h(
    "fieldset",
    { class: "choice add-computer" },
    h("legend", {}, r.addComputer),
    h("p", { class: "actions" }, ...add),
  );
}

/** A phone keeps the QR code behind a button, which leaves room to see who has come. @param {LiveRace} live */
function invitation(live) {
  const link = () => linkToPass(publicLink(`/r/${live.race.id}`), r.inviteNote);
  const showCode = () => openDialog(r.invite, [link()]);
  const panel = section(
    r.invite,
    button(w.showQr, showCode, { class: "link", icon: GLYPHS.qr }),
    link(),
  );
  panel.classList.add("invitation");
  panel.querySelector("[autofocus]")?.removeAttribute("autofocus");
  return panel;
}

/** @param {import("./index.js").Stage} stage */
export function showLobby({ root, live, crowd, signal }) {
  const { header, subtitle, content } = mountShell(root, "race", r.lobby, "lobby");
  header.lastElementChild?.before(crowd.counter(["reactions"], signal));

  const seats = h("ol", { class: "rows seats" });
  const showSeats = liveRows(
    seats,
    (/** @type {Racer} */ racer) => [
      racer.player,
      racer.online,
      racer.awaited,
      live.race.host_id,
      live.me?.id,
    ],
    (racer) => seatRow(live, racer),
  );
  const computers = computerButtons(live);
  const company = section("", seats, computers);

  company.classList.add("company");

  async function leave() {
    live.adopt(await api.post(`${live.path}/leave`));
    navigate("/");
  }
  const start = mainButton(r.startNow, async () =>
    live.adopt(await api.post(`${live.path}/start`)),
  );
  const options = button(r.changeOptions, () => showOptions(live));
  const quit = button(r.leave, leave);
  const joining = nameForm(live.me, r.join, async (me) => {
    live.signIn(me);
    live.adopt(await api.post(`${live.path}/join`));
    quit.focus();
  });
  const prompt = h("p", { class: "prompt sentence", role: "status" });
  const actions = h("div", { class: "actions" }, start, options, quit);

  function update() {
    const { race, seat, isHost } = live;
    const full = race.racers.length >= SEATS;
    const alone = race.racers.length < 2;
    const host = race.racers.find(({ player }) => player.id === race.host_id);
    const hostName = host ? spokenName(host) : "";
    setText(subtitle, termsOf(race));
    setText(company.children[0], r.racers(race.racers.length));
    showSeats(race.racers);
    computers.hidden = !isHost || full;
    start.hidden = options.hidden = !isHost;
    start.ariaDisabled = `${alone}`;
    content.classList.toggle("hosting", isHost);
    actions.hidden = !seat;
    const removed = race.removed_ids.includes(live.me?.id ?? "");
    const missing = race.racers.filter((racer) => isMissing(live, racer)).map(spokenName);
    joining.hidden = !!seat || full || removed;
    const forGuest = removed ? r.removed : full ? r.full : r.invitedBy(hostName);
    const forHost = alone ? r.needRival : missing.length ? r.missing(missing.join(", ")) : "";
    setText(prompt, isHost ? forHost : seat ? r.waitingFor(hostName) : forGuest);
  }
  live.on("change", update, signal);
  update();
  fill(
    content,
    h("div", { class: "panel sheet next-step" }, prompt, joining, actions),
    invitation(live),
    company,
    connectionNotice(live, signal),
    crowd.bubbles,
  );
}

/** @param {import("./index.js").Stage} stage */
export function showCalledOff({ root }) {
  const { content } = mountShell(root, "race", r.race, "narrow");
  content.append(
    h(
      "div",
      { class: "panel sheet" },
      h("p", {}, r.calledOff),
      mainButton(r.newRace, () => showNewRace("friends")),
    ),
  );
}
