// "Live now", `/live`: the races and games that their players chose to list.

import { Board } from "../board/board.js";
import { g } from "../i18n/gallery.js";
import { t } from "../i18n/table.js";
import { w } from "../i18n/together.js";
import { api } from "../net/api.js";
import { button, fill, h, loadStyles } from "../ui/dom.js";
import { showNewRace, termsOf } from "./race/options.js";
import { dotted, liveRows, pageLink, section, setPips } from "./together/parts.js";
import { avatar, nameOf } from "./together/people.js";
import { progressWhileBlind } from "./together/progress.js";
import { mountShell } from "./together/shell.js";

/**
 * @typedef {import("../net/protocol.js").Race} Race
 * @typedef {import("../net/protocol.js").GameSummary} GameSummary
 */

loadStyles("lists.css");

/** The gallery asks rather than listens, so a passer-by is not counted as everyone's watcher. */
const REFRESH_MS = 4000;
const AT_FIRST = 12;
const AT_MOST = 96;
const SEATS = 8;

/** @param {Race} race */
function raceRow(race) {
  const host = race.racers.find(({ player }) => player.id === race.host_id) ?? race.racers[0];
  const waiting = race.status === "lobby";
  const open = waiting && race.racers.length < SEATS;
  return h(
    "li",
    {},
    avatar(host),
    h(
      "div",
      { class: "row-text" },
      nameOf(host),
      h("small", {}, termsOf({ ...race, listed: false, spectators: "open" })),
      h("small", {}, dotted(g.seats(race.racers.length), !waiting && g.running)),
    ),
    pageLink(
      `/r/${race.id}`,
      { class: open ? "button primary" : "button" },
      open ? g.join : w.watch,
    ),
  );
}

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
    const facts = h("small", {}, dotted(t.suits(suits), game.day && w.daily, w.moves(moves)));
    fill(
      caption,
      h("div", { class: "row-text" }, nameOf({ player: game.owner }), facts),
      setPips(sets),
    );
    if (updated_at === drawnAt) return;
    const snapshot = await api.get(`/games/${id}`).catch(() => null);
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

/**
 * Keeps one of the gallery's lists fresh.
 * @template Item
 * @param {string} path
 * @param {(items: Item[]) => void} show
 * @param {string} whenEmpty
 * @param {AbortSignal} signal
 */
async function follow(path, show, whenEmpty, signal) {
  let limit = AT_FIRST;
  const empty = h("p", { class: "soft" }, whenEmpty);
  const more = button(w.more, () => ((limit *= 2), refresh()));
  async function refresh() {
    /** @type {import("../net/protocol.js").Page<Item>} */
    const { items, next_cursor } = await api.get(`${path}?limit=${limit}`);
    if (signal.aborted) return;
    show(items);
    empty.hidden = items.length > 0;
    more.hidden = !next_cursor || limit >= AT_MOST;
  }
  await refresh();
  // A refresh that fails leaves the last picture up, until one succeeds.
  const again = () =>
    setTimeout(async () => {
      if (signal.aborted) return;
      if (!document.hidden) await refresh().catch(() => {});
      again();
    }, REFRESH_MS);
  again();
  return [empty, more];
}

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const races = h("ul", { class: "rows" });
  const games = h("ul", { class: "game-cards" });
  const showRaces = liveRows(
    races,
    (/** @type {Race} */ race) => [
      race.id,
      race.status,
      race.host_id,
      termsOf(race),
      race.racers.map(({ player }) => player),
    ],
    raceRow,
  );
  const [underRaces, underGames] = await Promise.all([
    follow("/live/races", showRaces, g.noRaces, signal),
    follow("/live/games", gameCards(games, signal), g.noGames, signal),
  ]);
  if (signal.aborted) return;
  const { subtitle, content } = mountShell(root, "live", w.live, "gallery");
  subtitle.append(g.note);
  const create = button(g.openRace, () => showNewRace("friends", { listed: true }));
  content.append(
    section(g.races, races, ...underRaces, create),
    section(g.games, games, ...underGames),
  );
}
