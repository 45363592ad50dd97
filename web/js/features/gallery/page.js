// "Live now", `/live`: the races and games that their players chose to list.

import { api } from "../../api/http.js";
import { features } from "../../app/features.js";
import { mountShell } from "../../app/shell.js";
import { Board } from "../../board/board.js";
import { commonWords } from "../../i18n/common.js";
import { tableWords } from "../../i18n/table.js";
import { knownPlayer } from "../../player/session.js";
import { progressWhileBlind } from "../../ui/blind-progress.js";
import { fill, h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { dotted, liveRows, pageLink, section, setPips } from "../../ui/parts.js";
import { nameOf } from "../../ui/people.js";
import { pollList } from "../../ui/polled-list.js";
import { featuredBoard } from "./featured.js";
import { galleryLabels } from "./labels.js";
import { galleryWords } from "./words.js";

/** @typedef {import("../../api/protocol.js").GameSummary} GameSummary */

loadStyles("lists.css");
loadStyles("style.css", import.meta.url);

/** A picture of a game, which is fetched anew only when the game has moved on. @param {string} id */
function gameCard(id) {
  const felt = h("div", { class: "card-felt" });
  const caption = h("div", { class: "card-caption" });
  const element = h("li", {}, pageLink(`/g/${id}`, { class: "game-card" }, felt, caption));
  const board = new Board(felt);
  const showProgress = progressWhileBlind(felt);
  let drawnAt = 0;
  /** @param {GameSummary} summary */
  async function update({ game, suits, moves, sets, updated_at }) {
    const facts = h(
      "small",
      {},
      dotted(tableWords.suits(suits), game.day && galleryWords.daily, commonWords.moves(moves)),
    );
    fill(
      caption,
      h("div", { class: "row-text" }, nameOf({ player: game.owner }), facts),
      setPips(sets),
    );
    if (updated_at === drawnAt) return;
    const snapshot = await api.get("/games/{game_id}", { path: { game_id: id } }).catch(() => null);
    if (!snapshot) return;
    drawnAt = updated_at;
    showProgress(snapshot.state, snapshot.you.blind);
    if (!snapshot.you.blind) board.show(snapshot.state);
  }
  return { element, update, destroy: () => board.destroy() };
}

/** @param {HTMLElement} list @param {AbortSignal} signal @returns {(games: GameSummary[]) => void} */
function gameCards(list, signal) {
  /** @type {Map<string, ReturnType<typeof gameCard>>} */
  const cards = new Map();
  /** @param {string} id */
  const cardFor = (id) => cards.get(id) ?? cards.set(id, gameCard(id)).get(id);
  const arrange = liveRows(
    list,
    (/** @type {GameSummary} */ { id }) => id,
    ({ id }) => cardFor(id)?.element ?? h("li"),
  );
  signal.addEventListener("abort", () => cards.forEach((card) => card.destroy()));
  return (games) => {
    arrange(games);
    for (const summary of games) cards.get(summary.id)?.update(summary);
    for (const [id, card] of cards) {
      if (card.element.parentElement) continue;
      card.destroy();
      cards.delete(id);
    }
  };
}

/** A player's own game is no show for them. @param {GameSummary[]} games */
const onShow = (games) =>
  games
    .filter(({ game }) => game.owner.id !== knownPlayer()?.id)
    .map(({ id, sets, moves }) => ({
      id,
      sets,
      moves,
      path: `/g/${id}`,
      invitation: galleryWords.watch,
    }));

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const games = h("ul", { class: "game-cards" });
  const featured = featuredBoard(signal);
  const [showCards, offerGames] = [gameCards(games, signal), featured.offerer()];
  const [underGames, ...sections] = await Promise.all([
    pollList(
      (limit) => api.get("/live/games", { query: { limit } }),
      (items) => {
        showCards(items);
        offerGames(onShow(items));
      },
      galleryWords.noGames,
      signal,
    ),
    ...features().map((feature) => feature.gallerySection?.(signal, featured.offerer())),
  ]);
  if (signal.aborted) return;
  const { content } = mountShell(root, "live", galleryLabels.title, "gallery");
  const lists = h("div", {}, ...sections, section(galleryWords.games, games, ...underGames));
  fill(content, featured.element, lists);
  featured.start();
}
