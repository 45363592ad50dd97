// The part of the server that sync talks to, for one player, as docs/programmers/api.md describes it.

import { ApiError } from "../../js/api/http.js";
import { NO_HELP } from "../../js/game/help.js";
import { numberedDeal } from "../../js/rules/deals.js";
import { act, beginGame } from "../../js/rules/game.js";
import { visible } from "../../js/rules/moves.js";

export const YOU = { player_id: "me", role: "owner", can_play_locally: true };
const LOG_PAGE = 7;

const refusal = (code, index) => new ApiError(code, { code, index });

export class Server {
  /** No game is changed in place, so a backup is a copy of this map. */
  games = new Map();
  maxCommands = Infinity;
  /** Every id that a deal's number has had, through any restore. */
  idsOfDeal = new Map();
  /** Is called with each command stored, and the snapshot after it. */
  onCommand = () => {};
  #idsByKey = new Map();

  constructor(clock) {
    this.clock = clock;
  }

  answer(route, { path, query, body, key }) {
    if (route === "/games") return this.#create(key, { number: body.number }, body.age_ms);
    const game = this.games.get(path.game_id);
    if (!game) throw refusal("not_found");
    const { id, number, commands, hints } = game;
    switch (route.split("/")[3]) {
      case "branch":
        return this.#create(key, { number, branchOf: game.branchOf ?? id });
      case "restart":
        return this.#create(key, { number }, body.age_ms);
      case "batch":
        return this.store(id, body);
      case "log": {
        const version = Math.min(commands.length, Number(query.cursor) + LOG_PAGE);
        return {
          version,
          position: game.played.start,
          commands: commands.slice(Number(query.cursor), version),
          help: { ...NO_HELP, hints },
          restore_key: `${id}.${game.branchOf ?? id}.signed`,
          next_cursor: version < commands.length ? `${version}` : null,
        };
      }
      default:
        return this.snapshot(id);
    }
  }

  snapshot(id) {
    const { number, commands, played, createdAt } = this.games.get(id);
    const { position, moves, undos } = played;
    const facts = { suits: 1, number, assisted: false, shared: false, clock: { elapsed_ms: 0 } };
    const state = { ...visible(position), moves, undos, ...facts };
    const game = { kind: "deal", created_at: createdAt };
    return { id, version: commands.length, state, game, you: YOU };
  }

  history() {
    const played = [...this.games.values()].filter(({ commands }) => commands.length);
    const items = played.map(({ id, played: { moves }, hints }) => ({
      id,
      moves,
      help: { ...NO_HELP, hints },
    }));
    return { items, next_cursor: null };
  }

  /** Stores all of a batch or none of it. */
  store(id, { commands, help, age_ms = 0 }) {
    let game = this.games.get(id);
    if (!game) throw refusal("not_found");
    const steps = [];
    for (const [index, { after, version, ...command }] of commands.entries()) {
      const stored = game.commands;
      if (command.id && stored.some((each) => each.id === command.id)) continue;
      const isElsewhere = after && stored.at(-1)?.id !== after;
      if (isElsewhere || (version ?? stored.length) !== stored.length)
        throw refusal("stale_version", index);
      if (stored.length >= this.maxCommands) throw refusal("too_large", index);
      const dates = [...game.dates, this.clock.now() - age_ms];
      game = { ...game, commands: [...stored, command], dates, played: act(game.played, command) };
      steps.push(game);
    }
    for (const step of steps) {
      this.games.set(id, step);
      this.onCommand(step.commands.at(-1), this.snapshot(id));
    }
    this.games.set(id, { ...game, hints: Math.max(game.hints, help?.hints ?? 0) });
    return this.snapshot(id);
  }

  #create(key, facts, age = 0) {
    if (!this.#idsByKey.has(key)) this.#idsByKey.set(key, `game${this.#idsByKey.size}`);
    const [lostId, root, signature, branchName] = key.split(".");
    const isSigned = signature === "signed";
    const id = isSigned && !branchName ? lostId : this.#idsByKey.get(key);
    if (isSigned && root !== id) facts = { branchOf: root, ...facts };
    if (!this.games.has(id)) {
      const played = beginGame(numberedDeal(1, facts.number));
      const createdAt = this.clock.now() - age;
      this.games.set(id, { ...facts, id, createdAt, played, commands: [], dates: [], hints: 0 });
      this.idsOfDeal.set(facts.number, new Set(this.idsOfDeal.get(facts.number)).add(id));
    }
    return this.snapshot(id);
  }
}
