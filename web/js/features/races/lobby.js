// The waiting room.

import { invitation, showRename } from "../../contests/lobby.js";
import { connectionNotice } from "../../contests/status.js";
import { contestWords } from "../../contests/words.js";
import { api } from "../../api/http.js";
import { mountShell } from "../../app/shell.js";
import { commonWords } from "../../i18n/common.js";
import { button, fill, h, iconButton, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { nameForm } from "../../ui/name-form.js";
import { confirmFirst, liveRows, mainButton, section, setText } from "../../ui/parts.js";
import { avatar, nameOf, spokenName } from "../../ui/people.js";
import { LEVELS, showNewRace, showOptions, termsOf } from "./options.js";
import { isAway } from "./standings.js";
import { raceWords } from "./words.js";

/**
 * @typedef {import("./live-race.js").LiveRace} LiveRace
 * @typedef {import("../../api/protocol.js").Racer} Racer
 */

const SEATS = 8;

/** @param {LiveRace} live @param {Racer} racer */
const isMissing = (live, racer) => racer !== live.seat && (racer.awaited || isAway(live, racer));

/** @param {LiveRace} live @param {Racer} racer */
function seatRow(live, racer) {
  const { id } = racer.player;
  const mine = id === live.me?.id;
  const absence = isMissing(live, racer) && (racer.awaited ? raceWords.notHere : commonWords.away);
  const remove = async () =>
    live.adopt(
      await api.delete("/races/{race_id}/racers/{player_id}", {
        path: { race_id: live.race.id, player_id: id },
      }),
    );
  // A person cannot be seated again, so one stray tap must not be enough.
  const { removeTitle, removeNote, remove: label } = raceWords;
  const askToRemove = () =>
    racer.computer
      ? remove()
      : confirmFirst(removeTitle, removeNote(spokenName(racer)), label, remove);
  return h(
    "li",
    { class: absence && "away" },
    avatar(racer),
    nameOf(racer, mine && commonWords.you, id === live.race.host_id && contestWords.host, absence),
    mine
      ? iconButton(contestWords.rename, ICONS.pencil, () => showRename(live))
      : live.isHost && iconButton(contestWords.remove(spokenName(racer)), ICONS.close, askToRemove),
  );
}

/** @param {LiveRace} live */
function computerButtons(live) {
  const add = LEVELS.map((level) =>
    button(raceWords.levels[level], async () =>
      live.adopt(
        await api.post("/races/{race_id}/computers", {
          path: { race_id: live.race.id },
          body: { level },
        }),
      ),
    ),
  );
  return h(
    "fieldset",
    { class: "choice add-computer" },
    h("legend", {}, raceWords.addComputer),
    h("p", { class: "actions" }, ...add),
  );
}

/** @param {import("./page.js").Stage} stage */
export function showLobby({ root, live, crowd, signal }) {
  const { header, subtitle, content } = mountShell(root, "race", raceWords.lobby, "lobby");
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
    live.adopt(await api.post("/races/{race_id}/leave", { path: { race_id: live.race.id } }));
    navigate("/");
  }
  const start = mainButton(contestWords.startNow, async () =>
    live.adopt(await api.post("/races/{race_id}/start", { path: { race_id: live.race.id } })),
  );
  const options = button(contestWords.changeOptions, () => showOptions(live));
  const quit = button(contestWords.leave, leave);
  const joining = nameForm(live.me, contestWords.join, async (me) => {
    live.signIn(me);
    live.adopt(await api.post("/races/{race_id}/join", { path: { race_id: live.race.id } }));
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
    setText(company.children[0], raceWords.racers(race.racers.length));
    showSeats(race.racers);
    computers.hidden = !isHost || full;
    start.hidden = options.hidden = !isHost;
    start.ariaDisabled = `${alone}`;
    content.classList.toggle("hosting", isHost);
    actions.hidden = !seat;
    const removed = race.removed_ids.includes(live.me?.id ?? "");
    const missing = race.racers.filter((racer) => isMissing(live, racer)).map(spokenName);
    joining.hidden = !!seat || full || removed;
    const forGuest = removed
      ? raceWords.removed
      : full
        ? raceWords.full
        : raceWords.invitedBy(hostName);
    const forHost = alone
      ? raceWords.needRival
      : missing.length
        ? raceWords.missing(missing.join(", "))
        : "";
    setText(prompt, isHost ? forHost : seat ? raceWords.waitingFor(hostName) : forGuest);
  }
  live.on("change", update, signal);
  update();
  fill(
    content,
    h("div", { class: "panel sheet next-step" }, prompt, joining, actions),
    invitation(raceWords.invite, `/r/${live.race.id}`),
    company,
    connectionNotice(live, signal),
    crowd.bubbles,
  );
}

/** @param {import("./page.js").Stage} stage */
export function showCalledOff({ root }) {
  const { content } = mountShell(root, "race", raceWords.race, "narrow");
  content.append(
    h(
      "div",
      { class: "panel sheet" },
      h("p", {}, raceWords.calledOff),
      mainButton(raceWords.newRace, () => showNewRace("friends")),
    ),
  );
}
