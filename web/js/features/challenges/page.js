// A challenge, at `/c/{id}`: the invitation, the two results and the board.

import { api, failedWith } from "../../api/http.js";
import { handOver } from "../../app/play/opening.js";
import { mountShell } from "../../app/shell.js";
import { commonWords } from "../../i18n/common.js";
import { formatDuration } from "../../i18n/language.js";
import { tableWords } from "../../i18n/table.js";
import { asPlayer, whoAmI } from "../../player/session.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, navigate, reopenPage } from "../../ui/dom.js";
import { nameForm } from "../../ui/name-form.js";
import { dotted, liveRows, pageLink, placeBadge, section, setText } from "../../ui/parts.js";
import { nameOf, spokenName } from "../../ui/people.js";
import { pollList } from "../../ui/polled-list.js";
import { challengeLink } from "./dialogs.js";
import { duelOf, factsOf, verdictForChallenger, verdictOf } from "./duel.js";
import { challengeWords } from "./words.js";

/**
 * @typedef {import("../../api/protocol.js").Challenge} Challenge
 * @typedef {import("../../api/protocol.js").ChallengeResult} Result
 * @typedef {import("../../api/protocol.js").Player} Player
 */

/** @param {Result} result @param {boolean} mine */
function resultRow(result, mine) {
  const { place, time_ms, game_id, status, is_challenger } = result;
  const text = [
    nameOf(result, mine && commonWords.you, is_challenger && challengeWords.challenger),
    h("small", {}, ...factsOf(result)),
  ];
  const path = status === "playing" ? `/g/${game_id}` : `/g/${game_id}/replay`;
  return h(
    "li",
    { class: mine && "mine", "data-result": status === "won" && game_id },
    place ? placeBadge(place) : h("span", { class: "place", "aria-hidden": "true" }, "–"),
    game_id
      ? pageLink(path, { class: "row-text row-link" }, ...text)
      : h("div", { class: "row-text" }, ...text),
    time_ms !== null && h("b", { class: "figure" }, formatDuration(time_ms)),
  );
}

/** @param {string} challenge_id @param {AbortSignal} signal */
async function accept(challenge_id, signal) {
  const snapshot = await asPlayer(() =>
    api.post("/challenges/{challenge_id}/games", { path: { challenge_id } }),
  );
  if (signal.aborted) return;
  handOver(snapshot);
  navigate(`/g/${snapshot.id}`);
}

/** @param {Challenge} challenge @param {Result | undefined} rival */
function headline({ you, challenger }, rival) {
  if (you?.is_challenger) return verdictForChallenger(you, rival);
  return !you || you.status === "playing"
    ? challengeWords.invitation(spokenName(challenger))
    : verdictOf(you, challenger);
}

/** @param {Challenge} challenge @param {Player | null} me @param {AbortSignal} signal */
function nextSteps({ id, you }, me, signal) {
  const terms = h("p", { class: "soft" }, challengeWords.terms);
  if (!you) return [terms, nameForm(me, challengeWords.accept, () => accept(id, signal))];
  if (you.is_challenger) return [challengeLink(id)];
  if (you.status === "playing")
    return [
      terms,
      pageLink(`/g/${you.game_id}`, { class: "button primary" }, challengeWords.resume),
    ];
  const invite = () => void openDialog(challengeWords.invite, [challengeLink(id)]);
  return [button(challengeWords.invite, invite)];
}

/** @param {HTMLElement} root @param {string[]} params @param {AbortSignal} signal */
export async function mount(root, [challenge_id], signal) {
  const path = { challenge_id };
  const [heading, duel, steps] = [h("h2"), h("div"), h("div", { class: "stack" })];
  const [facts, list] = [h("span"), h("ol", { class: "rows" })];
  const me = await whoAmI();
  /** @type {string | undefined} */
  let myId;
  let stage = "";
  /** @param {Result} result */
  const isMine = (result) => result.player.id === myId;
  const showRows = liveRows(
    list,
    (/** @type {Result} */ result) => [result, isMine(result)],
    (result) => resultRow(result, isMine(result)),
  );

  /** @param {Challenge} challenge @param {Result[]} results */
  function showSummary(challenge, results) {
    const { you, challenger, suits, difficulty, players } = challenge;
    myId = you?.player.id;
    const level = difficulty && tableWords.difficulty[difficulty];
    setText(facts, dotted(tableWords.suits(suits), level, challengeWords.players(players)));
    const rival = you?.is_challenger ? results.find((each) => !each.is_challenger) : challenger;
    setText(heading, headline(challenge, rival));
    const tiles = duelOf(you, rival ?? null);
    if (!tiles.isEqualNode(duel.firstChild)) fill(duel, tiles);
    // Drawn again only when they change, since a name may be half typed.
    if (stage === `${you?.status}`) return;
    stage = `${you?.status}`;
    fill(steps, ...nextSteps(challenge, me, signal));
  }

  /** @param {number} limit */
  async function refresh(limit) {
    const [challenge, board] = await Promise.all([
      api.get("/challenges/{challenge_id}", { path }),
      api.get("/challenges/{challenge_id}/results", { path, query: { limit } }),
    ]).catch((error) => {
      if (stage && failedWith(error, "not_found") && !signal.aborted) reopenPage();
      throw error;
    });
    showSummary(challenge, board.items);
    const { you } = challenge;
    return you && !board.items.some(isMine) ? { ...board, items: [...board.items, you] } : board;
  }

  const foot = await pollList(refresh, showRows, "", signal).catch((error) =>
    failedWith(error, "not_found") ? null : Promise.reject(error),
  );
  if (signal.aborted) return;
  const frame = foot ? "challenge" : "narrow";
  const { subtitle, content } = mountShell(root, "", challengeWords.title, frame);
  const panel = content.appendChild(h("section", { class: "panel sheet" }));
  if (!foot) {
    const play = pageLink("/", { class: "button primary" }, tableWords.play);
    return fill(panel, h("p", { role: "alert" }, challengeWords.gone), play);
  }
  subtitle.append(facts);
  fill(panel, heading, duel, steps);
  content.append(section(challengeWords.board, list, ...foot));
}
