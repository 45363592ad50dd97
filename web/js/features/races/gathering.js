// The few seconds in which a quick race finds its racers.

import { connectionNotice } from "../../contests/status.js";
import { contestWords } from "../../contests/words.js";
import { api } from "../../api/http.js";
import { currentPath } from "../../api/site.js";
import { mountShell } from "../../app/shell.js";
import { commonWords } from "../../i18n/common.js";
import { tableWords } from "../../i18n/table.js";
import { remember } from "../../player/settings.js";
import { button, fill, h, navigate } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { dotted, everyMoment, liveRows, setText } from "../../ui/parts.js";
import { avatar, nameOf } from "../../ui/people.js";
import { quickWords } from "./quick-words.js";
import { raceNowButton } from "./quick.js";
import { ratingInWords } from "./rating.js";

/** @typedef {import("../../api/protocol.js").Racer} Racer */

loadStyles("quick.css", import.meta.url);

/** If the wait is longer, either the server is still proving a deal or the socket has gone silent. */
const USUAL_WAIT_MS = 12_000;
const CHECK_MS = 3000;

/**
 * Asks about a race that is late, since its socket may be dead without having closed.
 * @param {import("./live-race.js").LiveRace} live
 * @param {AbortSignal} signal
 * @returns {() => "usual" | "dealing" | "silent"} what is known of the wait
 */
function watchWait(live, signal) {
  const shownAt = Date.now();
  let answeredAt = 0;
  const timer = setInterval(async () => {
    if (Date.now() - shownAt < USUAL_WAIT_MS - CHECK_MS) return;
    const race = await api
      .get("/races/{race_id}", { path: { race_id: live.race.id } })
      .catch(() => null);
    if (!race || signal.aborted) return;
    answeredAt = Date.now();
    live.adopt(race);
  }, CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return () => {
    if (Date.now() - shownAt < USUAL_WAIT_MS) return "usual";
    const isInTouch = live.connection === "online" && Date.now() - answeredAt < 2 * CHECK_MS;
    return isInTouch ? "dealing" : "silent";
  };
}

/** @param {import("./page.js").Stage} stage */
export function showGathering({ root, live, signal }) {
  const { id, suits } = live.race;
  const { subtitle, content } = mountShell(root, "race", quickWords.title, "narrow gathering");
  subtitle.append(dotted(tableWords.suits(suits), contestWords.hintsOff));

  const seats = h("ol", { class: "rows seats" });
  const showSeats = liveRows(
    seats,
    (/** @type {Racer} */ { player, rating }) => [player, rating],
    (racer) =>
      h(
        "li",
        {},
        avatar(racer),
        h(
          "div",
          { class: "row-text" },
          nameOf(racer, racer === live.seat && commonWords.you),
          h("small", {}, ratingInWords(racer)),
        ),
      ),
  );
  const prompt = h("p", { class: "prompt", role: "status" });
  const note = h("p", { class: "soft" });
  const wait = watchWait(live, signal);
  everyMoment(() => {
    // Somebody whose page has closed is about to lose their seat, so they are not shown.
    const here = live.race.racers.filter(
      (racer) => racer.online || racer.player.bot || racer === live.seat,
    );
    showSeats(here);
    const [headline, next] = {
      usual:
        here.length > 1
          ? [quickWords.found, quickWords.startsSoon]
          : [quickWords.looking, quickWords.orComputer],
      dealing: [quickWords.dealing, quickWords.startsWhenDealt],
      silent: [quickWords.silent, quickWords.costsNothing],
    }[wait()];
    setText(prompt, headline);
    setText(note, next);
  }, signal);

  const withdraw = () => api.post("/races/{race_id}/leave", { path: { race_id: id } });
  // Cancel, Back and every link leave this page, and each of them gives up the seat.
  signal.addEventListener("abort", () => {
    if (currentPath() === `/r/${id}` || !live.seat) return;
    remember("race", null);
    // If this fails, the server frees the seat when it sees that the socket has closed.
    withdraw().catch(() => {});
  });
  fill(
    content,
    h(
      "section",
      { class: "panel sheet" },
      h("div", {}, prompt, note),
      h("div", { class: "searching", "aria-hidden": "true" }),
      seats,
      live.seat
        ? button(commonWords.cancel, () => navigate("/", { replace: true }))
        : raceNowButton(suits),
    ),
    connectionNotice(live, signal),
  );
}

/** The race was called off, or began without somebody who had asked for it. @param {import("./page.js").Stage} stage */
export function showMissed({ root, live }) {
  const { content } = mountShell(root, "race", quickWords.title, "narrow");
  content.append(
    h(
      "div",
      { class: "panel sheet" },
      h(
        "p",
        {},
        live.race.status === "finished" && !live.race.starts_at
          ? quickWords.calledOff
          : quickWords.missed,
      ),
      raceNowButton(live.race.suits),
    ),
  );
}
