// What every view of a contest shows of its time and of the connection.

import { formatDuration } from "../i18n/language.js";
import { tableWords } from "../i18n/table.js";
import { announce, fill, h } from "../ui/dom.js";
import { everyMoment, setText } from "../ui/parts.js";
import { contestWords } from "./words.js";

/** @typedef {import("./live.js").LiveContest<import("./live.js").Contest>} LiveContest */

const URGENT_MS = 60_000;
const GO_MS = 700;
/** Signing in drops the socket for a moment, which is not worth a word. */
const OFFLINE_GRACE_MS = 1500;

/** @param {LiveContest} live @param {AbortSignal} signal */
export function timeLeft(live, signal) {
  const element = h("span", { class: "time-left", role: "timer" });
  everyMoment(() => {
    const { status, ends_at, time_limit_ms } = live.contest;
    const left = Math.min(time_limit_ms, (ends_at ?? 0) - live.now());
    const urgent = status === "running" && left <= URGENT_MS;
    if (urgent && !element.classList.contains("urgent")) announce(contestWords.lastMinute);
    element.classList.toggle("urgent", urgent);
    element.hidden = status !== "running" && status !== "countdown";
    setText(element, contestWords.timeLeft(formatDuration(left + 999)));
  }, signal);
  return element;
}

/**
 * Three, two, one, over whatever lies beneath. It says "go" only once moves are accepted.
 * @param {LiveContest} live
 * @param {() => boolean} hasStarted
 * @param {AbortSignal} signal
 */
export function countdown(live, hasStarted, signal) {
  const element = h("div", { class: "countdown", role: "status" });
  if (hasStarted()) return null;
  const timer = setInterval(tick, 50);
  signal.addEventListener("abort", () => clearInterval(timer));
  function tick() {
    const seconds = Math.max(1, Math.ceil(((live.contest.starts_at ?? 0) - live.now()) / 1000));
    const text = hasStarted() ? contestWords.go : `${seconds}`;
    if (element.querySelector("b")?.textContent === text) return;
    fill(element, h("b", {}, text), !hasStarted() && h("span", {}, contestWords.getReady));
    if (!hasStarted()) return;
    element.classList.add("go");
    clearInterval(timer);
    setTimeout(() => element.remove(), GO_MS);
  }
  tick();
  return element;
}

/** @param {LiveContest} live @param {AbortSignal} signal */
export function connectionNotice(live, signal) {
  const notice = h("p", { class: "connection", role: "status" });
  let timer = 0;
  const update = () => setText(notice, live.connection === "offline" ? tableWords.offline : "");
  live.on(
    "connection",
    (state) => {
      clearTimeout(timer);
      timer = setTimeout(update, state === "offline" ? OFFLINE_GRACE_MS : 0);
    },
    signal,
  );
  return notice;
}
