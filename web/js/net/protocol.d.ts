// Generated from the pydantic models by tools/web_types.py. Do not edit.

/** The command with this `id` was applied earlier, and made this version. */
export interface Ack {
  type: "ack";
  id: string;
  version: number;
}

/** Whether a position can be won, and how. */
export interface Analysis {
  /** `lost` is proven. `unknown` is not: the search ran out of time. */
  verdict: "winnable" | "lost" | "unknown";
  /** A winning line, when the verdict is `winnable`. */
  moves: (MoveCommand | PlainCommand)[];
}

/** Say who you are, if neither a cookie nor a header did. */
export interface Auth {
  type: "auth";
  token: string;
}

/** Commands that are stored all together, or not at all. */
export interface Batch {
  /** As a command's `version`, for the first of them. */
  version?: number | null;
  /** Those whose `id` was applied before are skipped, so a batch can be sent again. */
  commands: (MoveCommand | PlainCommand)[];
  /** How long ago the last was played, which dates them while `you.can_play_locally`. */
  age_ms?: number;
  /** How many hints were taken in this game without the server, in all. */
  hints?: number;
}

/** A card of which a file has too many or too few. */
export interface CardCount {
  card: string;
  /** How many of it the file has. */
  count: number;
}

/** A game's clock. */
export interface ClockState {
  elapsed_ms: number;
  /** While the clock runs, add the time since this moment, in epoch milliseconds. */
  since: number | null;
}

/** A column as a viewer may see it. */
export interface ColumnState {
  /** How many cards lie face down. */
  down: number;
  /** The face-up cards, deepest first. Each is null in a blind view. */
  up: (string | null)[];
}

export type Command = MoveCommand | PlainCommand;

/** Whom the caller is signed in as, if anyone. */
export interface CurrentSession {
  /** Null without a valid session. */
  player: Player | null;
  /** This request made the player. */
  created: boolean;
  /** The browser's cookie was of a player who has been deleted, or who signed it out. */
  ended: boolean;
}

/** A day's deals, and how you stand on them. */
export interface Daily {
  /** YYYY-MM-DD. */
  day: string;
  today: string;
  /** When `day` ends, in epoch milliseconds. */
  ends_at: number;
  /** The server's time, in epoch milliseconds. */
  now: number;
  deals: DailyDeal[];
  /** Days in a row with a ranked win at any suit count, up to today or yesterday. */
  current_streak: number;
  best_streak: number;
}

/** A player's game on a daily deal. */
export interface DailyAttempt {
  game_id: string;
  status: "playing" | "won" | "ended";
  /** Null until it is won, like `moves`. */
  time_ms: number | null;
  moves: number | null;
  /** Null unless it was won before its day ended. Bots are ranked apart from people. */
  place: number | null;
  /** A hint was taken in it. */
  hinted: boolean;
}

/** A day's deal at one suit count, and your games on it. */
export interface DailyDeal {
  suits: 1 | 2 | 4;
  /** Your ranked attempt, if you have one. */
  attempt: DailyAttempt | null;
  /** The latest game that you began on this deal after its day, if any. */
  unranked: DailyAttempt | null;
}

/** Which proven deals to take. */
export interface DealsWanted {
  /** By default, each suit count. */
  suits?: 1 | 2 | 4 | null;
  /** By default, each grade. */
  difficulty?: "easy" | "medium" | "hard" | null;
  /** How many of each suit count and grade. */
  count?: number;
}

/** A browser or a program that is signed in as you. */
export interface Device {
  /** The browser and the system, if they are known. */
  name: string | null;
  /** The one that is asking. */
  current: boolean;
  /** When it signed in, in epoch milliseconds. */
  created_at: number;
  /** When it last opened a page, to the hour; for a program, when it signed in. */
  seen_at: number;
}

/** Where you are signed in. */
export interface Devices {
  /** Yours, and then those seen last: 50 at most. */
  items: Device[];
  total: number;
  has_recovery_key: boolean;
}

/** The change that made a version. One that carries your command acknowledges it. */
export interface Diff {
  type: "diff";
  version: number;
  /** The player who caused it, if one did. */
  by: string | null;
  /** Absent when no command caused it, and in a blind view. */
  command?: MoveCommand | PlainCommand | null;
  /** Apply it to `state`. */
  patch: PatchOperation[];
}

export type ErrorCode = "game_over" | "same_column" | "not_enough_cards" | "not_a_run" | "does_not_fit" | "stock_empty" | "empty_column" | "nothing_to_undo" | "nothing_to_redo" | "unauthenticated" | "forbidden" | "not_found" | "method_not_allowed" | "stale_version" | "not_started" | "not_winnable" | "cards_hidden" | "board_full" | "race_full" | "race_started" | "race_running" | "not_enough_racers" | "too_large" | "invalid" | "rate_limited" | "internal" | "unavailable";

/** A message was refused and changed nothing. */
export interface ErrorMessage {
  type: "error";
  /** The refused command's `id`, if it had one. */
  id: string | null;
  code: "game_over" | "same_column" | "not_enough_cards" | "not_a_run" | "does_not_fit" | "stock_empty" | "empty_column" | "nothing_to_undo" | "nothing_to_redo" | "unauthenticated" | "forbidden" | "not_found" | "method_not_allowed" | "stale_version" | "not_started" | "not_winnable" | "cards_hidden" | "board_full" | "race_full" | "race_started" | "race_running" | "not_enough_racers" | "too_large" | "invalid" | "rate_limited" | "internal" | "unavailable";
  detail: string;
  /** Seconds to wait, with `rate_limited` and `unavailable`. */
  retry_after: number | null;
}

/** Where a file is wrong, and how. The fields that a cause does not use are null or empty. */
export interface FileFault {
  cause: "empty" | "not_text" | "too_long" | "not_json" | "not_a_record" | "newer_version" | "bad_field" | "wrong_number" | "not_a_command" | "illegal_command" | "too_many_commands" | "not_a_card" | "not_a_suit" | "suit_count" | "repeated_line" | "no_such_column" | "missing_column" | "column_count" | "misplaced_bar" | "unknown_face_up" | "ends_face_down" | "finished_set" | "deal_size" | "card_total" | "wrong_cards" | "already_won" | "unknown_cards";
  /** From 1. Null when no one line is at fault. */
  line: number | null;
  /** The words at fault, from the file: never treat them as markup. */
  text: string | null;
  /** From 1, as in the file. */
  column: number | null;
  /** Its place among the record's commands, from 1. */
  command: number | null;
  /** The rule that the command breaks. */
  rule: "game_over" | "same_column" | "not_enough_cards" | "not_a_run" | "does_not_fit" | "stock_empty" | "empty_column" | "nothing_to_undo" | "nothing_to_redo" | null;
  found: number | null;
  /** With `wrong_cards`, how many of each card the game has. */
  wanted: number | null;
  /** Some of the cards that there are too many of. */
  extra: CardCount[];
  /** Some of the cards that there are too few of. */
  short: CardCount[];
}

/** A game file was refused. */
export interface FileProblem {
  title: string;
  status: number;
  /** Stable, for programs to branch on. */
  code: "game_over" | "same_column" | "not_enough_cards" | "not_a_run" | "does_not_fit" | "stock_empty" | "empty_column" | "nothing_to_undo" | "nothing_to_redo" | "unauthenticated" | "forbidden" | "not_found" | "method_not_allowed" | "stale_version" | "not_started" | "not_winnable" | "cards_hidden" | "board_full" | "race_full" | "race_started" | "race_running" | "not_enough_racers" | "too_large" | "invalid" | "rate_limited" | "internal" | "unavailable";
  /** What went wrong and what to do, in English. */
  detail: string;
  /** In a batch: the command at fault, from 0. */
  index?: number | null;
  file: FileFault;
}

/** Where in a game a new one starts. */
export interface ForkPoint {
  /** The version to play on from. By default, the latest. */
  version?: number | null;
}

/** A column with every card named, the face-down ones too. */
export interface FullColumn {
  down: string[];
  up: string[];
}

/** Every card of a game, deepest first. It need not be reachable from a deal. */
export interface FullPosition {
  columns: FullColumn[];
  /** The next deal first. */
  stock: string[][];
  /** The suit of each finished set. */
  home: string[];
}

/** The options of a game that its owner can change. */
export interface GameChange {
  /** Show the game in the live gallery. */
  listed: boolean;
}

export type GameClientMessage = MoveCommand | PlainCommand | Auth | Visibility | React | Suggest | Mute;

/** Facts about a game that no move changes. */
export interface GameInfo {
  /** A `guess` is an imported position whose unknown cards were filled in at random. */
  kind: "deal" | "custom" | "fork" | "import" | "guess" | "race" | "daily";
  /** It is part of no race and no daily deal. */
  solo: boolean;
  owner: Player;
  /** Epoch milliseconds. */
  created_at: number;
  /** The solver has won this deal. False only means that nobody checked. */
  winnable: boolean;
  difficulty: "easy" | "medium" | "hard" | null;
  /** It appears in the live gallery. */
  listed: boolean;
  race_id: string | null;
  /** The level, if the server itself plays this board in a race. */
  computer: "easy" | "medium" | "hard" | null;
  /** The UTC day of a daily deal, as YYYY-MM-DD. */
  day: string | null;
  /** It is the attempt that counts for that day's leaderboard. */
  ranked: boolean;
}

/** A game's cards and commands, from which its every position can be worked out. */
export interface GameLog {
  /** The version that this page reaches. */
  version: number;
  /** As it was dealt. */
  position: FullPosition;
  /** Undos included, each with its `elapsed_ms`, and with its `id` if it is yours and had one. */
  commands: (MoveCommand | PlainCommand)[];
  next_cursor: string | null;
}

/** How a game went, and what it means for its owner's statistics. */
export interface GameResult {
  won: boolean;
  time_ms: number;
  moves: number;
  /** The game is part of its owner's statistics. */
  counted: boolean;
  assisted: boolean;
  new_best_time: boolean;
  new_fewest_moves: boolean;
  /** How often its players took a hint. Null for a game from before hints were counted. */
  hints: number | null;
}

export type GameServerMessage = Snapshot | Diff | Ack | ErrorMessage | You | Presence | Reaction | Suggestion | Suggested | Heartbeat;

/** A game in a list. */
export interface GameSummary {
  id: string;
  game: GameInfo;
  suits: 1 | 2 | 4;
  number: string | null;
  /** `playing`, `won` or `ended`. */
  status: "playing" | "stuck" | "won" | "waiting" | "ended";
  moves: number;
  /** How many are home, of eight. */
  sets: number;
  elapsed_ms: number;
  /** Epoch milliseconds. */
  updated_at: number;
  /** When you last played it. Null for a deal with no move, and in `GET /live/games`. */
  played_at: number | null;
}

/** Sent at least every 20 seconds, since a browser cannot see protocol pings. */
export interface Heartbeat {
  type: "heartbeat";
  now: number;
}

/** An idea for the next command. */
export interface Hint {
  /** Ready to send. */
  command: MoveCommand | PlainCommand;
  reason: "turns_card" | "collects_set" | "empties_column" | "joins_run" | "builds" | "prepares" | "fills_column" | "deal";
}

/** Ideas for the next command, from the visible cards alone. */
export interface Hints {
  source: "simple" | "planner";
  /** Best first. Empty when no deal remains and no way forward was found. */
  hints: Hint[];
}

/** A new invitation to a board. */
export interface Invitation {
  /** Whoever sends this to `POST /games/{id}/join` plays on this board. */
  code: string;
}

/** Whether an invitation would admit somebody now. */
export interface InvitationCheck {
  /** A code that was never made counts as `withdrawn`. */
  status: "open" | "withdrawn" | "game_over" | "board_full";
}

/** The code of an invitation that you were given. */
export interface InvitationCode {
  code: string;
}

/** A ranked win of a daily deal. */
export interface LeaderboardEntry {
  place: number;
  player: Player;
  game_id: string;
  time_ms: number;
  moves: number;
  /** A hint was taken, so it ranks after every win without one. */
  hinted: boolean;
}

/** Move the last `count` cards of one column to another. */
export interface MoveCommand {
  /** Refuse unless this is a version of the game and no command was applied after it. */
  version?: number | null;
  /** Your own name for the command. A repeat succeeds, and is not applied twice. */
  id?: string | null;
  /** Refuse unless the game's last command is yours with this `id`. With it, commands can be sent without waiting for answers: once one is refused, so are those that build on it. */
  after?: string | null;
  /** Your own clock, in place of the server's. It counts only while `you.can_play_locally`, and never reads less than at the last command. */
  elapsed_ms?: number | null;
  type: "move";
  /** A column, from 0. */
  from: number;
  to: number;
  count: number;
}

/** The owner has gone on to another game. */
export interface MovedOn {
  /** `POST /games/{id}/follow` leads to the owner's next game. */
  can_follow: boolean;
}

/** Choose what this socket does not want to hear. */
export interface Mute {
  type: "mute";
  reactions?: boolean;
  suggestions?: boolean;
}

/** A computer racer to seat. */
export interface NewComputer {
  level: "easy" | "medium" | "hard";
}

/** With neither `number` nor `position`, the deal is random. */
export interface NewGame {
  suits: 1 | 2 | 4;
  /** The same puzzle as PySolFC's Spider game of this number. */
  number?: string | number | null;
  position?: FullPosition | null;
  /** A random deal is proven unless this is false. True also proves a number or a position. */
  winnable?: boolean | null;
  /** For a random proven deal. */
  difficulty?: "easy" | "medium" | "hard" | null;
  /** Show the game in the live gallery. */
  listed?: boolean;
  /** With `number`: what `POST /deals` gave for it. The game is then marked as proven. */
  proof?: string | null;
  /** For a game that was begun without the server: how long ago that was. */
  age_ms?: number;
}

/** The options of a new race. */
export interface NewRace {
  suits: 1 | 2 | 4;
  /** Whether watchers see faces, or only backs and progress until the race ends. */
  spectators?: "open" | "blind";
  /** Whether racers may ask for hints. */
  hints?: boolean;
  /** By default 15, 30 or 45 minutes, for one, two or four suits. */
  time_limit_ms?: number | null;
  difficulty?: "easy" | "medium" | "hard" | null;
  /** Show the race in the live gallery, where anyone may join it. */
  listed?: boolean;
}

/** Whom a new session is for: a new player, or an existing one. */
export interface NewSession {
  /** A code from `POST /me/transfers`: continue as that player instead of as a new one. */
  transfer?: string | null;
  /** A key from `POST /me/recovery`, to the same end. Case, spaces and dashes do not matter. */
  recovery?: string | null;
  /** At most 40 characters by default. Left out, a friendly one is made up. */
  name?: string | null;
  /** Declare a program. It is labelled so, and ranked apart from people. */
  bot?: boolean;
  /** With a code or a key: take along the games, statistics and results of the player whom you are now, who is then deleted. Of two attempts at one daily deal, the earlier counts. */
  merge?: boolean;
}

/** The game to which an owner goes on. */
export interface NextGame {
  /** Another game of your own. */
  game_id: string;
  /** Whoever can watch this game may watch that one, and its partners may play there. */
  can_follow?: boolean;
}

/** One page of a list. */
export interface Page<Item> {
  items: Item[];
  /** Pass it as `cursor` for the next page. Null on the last one. */
  next_cursor: string | null;
}

/** One step of an RFC 6902 JSON Patch. */
export interface PatchOperation {
  op: "replace";
  path: string;
  value: unknown;
}

/** Deal from the stock, undo or redo. */
export interface PlainCommand {
  /** Refuse unless this is a version of the game and no command was applied after it. */
  version?: number | null;
  /** Your own name for the command. A repeat succeeds, and is not applied twice. */
  id?: string | null;
  /** Refuse unless the game's last command is yours with this `id`. With it, commands can be sent without waiting for answers: once one is refused, so are those that build on it. */
  after?: string | null;
  /** Your own clock, in place of the server's. It counts only while `you.can_play_locally`, and never reads less than at the last command. */
  elapsed_ms?: number | null;
  type: "deal" | "undo" | "redo";
}

/** A person or a program, as others see them. */
export interface Player {
  id: string;
  /** Text typed by a stranger: never treat it as markup. Empty once the player is deleted. */
  name: string;
  /** A program plays in this seat. */
  bot: boolean;
}

/** A new name. */
export interface PlayerChange {
  name: string;
}

/** Who is here. Sent at most once a second, when it changes. */
export interface Presence {
  type: "presence";
  watchers: number;
  /** Some of the watchers who have a session. */
  named_watchers: Player[];
  /** The owner and the partners of a game; empty for a race. */
  players: Seat[];
  /** Present once the game's owner has gone on to another. */
  moved_on?: MovedOn | null;
}

/** An error, as RFC 9457 `application/problem+json`. */
export interface Problem {
  title: string;
  status: number;
  /** Stable, for programs to branch on. */
  code: "game_over" | "same_column" | "not_enough_cards" | "not_a_run" | "does_not_fit" | "stock_empty" | "empty_column" | "nothing_to_undo" | "nothing_to_redo" | "unauthenticated" | "forbidden" | "not_found" | "method_not_allowed" | "stale_version" | "not_started" | "not_winnable" | "cards_hidden" | "board_full" | "race_full" | "race_started" | "race_running" | "not_enough_racers" | "too_large" | "invalid" | "rate_limited" | "internal" | "unavailable";
  /** What went wrong and what to do, in English. */
  detail: string;
  /** In a batch: the command at fault, from 0. */
  index?: number | null;
}

/** A deal that the solver has won. */
export interface ProvenNumber {
  suits: 1 | 2 | 4;
  number: string;
  difficulty: "easy" | "medium" | "hard";
  /** For `POST /games` on this server. */
  proof: string;
}

/** Proven deals, the freshly found ones first within each grade. */
export interface ProvenNumbers {
  items: ProvenNumber[];
}

/** A QR code, ready to draw. */
export interface QrCode {
  /** The modules, "1" for dark and "0" for light, without the quiet border. */
  rows: string[];
}

/** The text to put in a QR code. */
export interface QrText {
  text: string;
}

/** A race, its options and its standings. */
export interface Race {
  id: string;
  /** `running` means that commands are accepted. */
  status: "lobby" | "countdown" | "running" | "finished";
  /** In joining order. */
  racers: Racer[];
  /** Null for somebody who has no seat. */
  you: RaceSeat | null;
  /** The players whom the host has removed. They may join neither this race nor its rematches. */
  removed_ids: string[];
  /** The player who may change and start the race. */
  host_id: string | null;
  suits: 1 | 2 | 4;
  spectators: "open" | "blind";
  hints: boolean;
  time_limit_ms: number;
  difficulty: "easy" | "medium" | "hard" | null;
  listed: boolean;
  created_at: number;
  /** When the countdown ends, in epoch milliseconds. Null if the race never started. */
  starts_at: number | null;
  /** The deadline; once finished, when it ended. */
  ends_at: number | null;
  /** The server's time, in epoch milliseconds. */
  now: number;
  /** Published at the start, so that the deal provably did not change. */
  deal_hash: string | null;
  /** Published at the end. */
  deal: RevealedDeal | null;
  /** The rematch. Null again if that one is called off. */
  rematch_id: string | null;
}

/** The host's changes in the lobby. What is left out stays. */
export interface RaceChange {
  suits?: 1 | 2 | 4 | null;
  spectators?: "open" | "blind" | null;
  hints?: boolean | null;
  time_limit_ms?: number | null;
  listed?: boolean | null;
}

export type RaceClientMessage = Auth | React | Mute;

/** Your own seat in a race. */
export interface RaceSeat {
  /** Your board. Null in the lobby. */
  game_id: string | null;
}

export type RaceServerMessage = RaceUpdate | ErrorMessage | Presence | Reaction | Heartbeat;

/** The whole race: sent at once, then whenever it or a racer's progress changes. */
export interface RaceUpdate {
  type: "race";
  race: Race;
}

/** A seat in a race, and how far its player has got. */
export interface Racer {
  player: Player;
  /** The level, if the server itself plays this seat. */
  computer: "easy" | "medium" | "hard" | null;
  /** Null in the lobby. */
  game_id: string | null;
  /** `ended` means that the race finished first. */
  status: "waiting" | "playing" | "won" | "resigned" | "ended";
  /** Has a socket open on the race or on their board. */
  online: boolean;
  /** Was seated by a rematch, and has neither joined it nor connected to its lobby. */
  awaited: boolean;
  /** How many are home, of eight. */
  sets: number;
  /** Cards turned face up. */
  turned: number;
  /** Null if it is not known, as for a deleted board. */
  deals_left: number | null;
  moves: number;
  /** From the race's start to this racer's win. A computer whose game was played out at once has the time that it would have taken. */
  time_ms: number | null;
  /** The place that the racer would get if the race ended now. Ties share one. */
  standing: number;
  /** Final: set on a win, and for everyone once the race has finished. */
  place: number | null;
}

/** Send a reaction to everyone here. */
export interface React {
  type: "react";
  reaction: "like" | "clap" | "wow" | "laugh" | "think" | "fire";
}

/** Somebody reacted. */
export interface Reaction {
  type: "reaction";
  reaction: "like" | "clap" | "wow" | "laugh" | "think" | "fire";
  by: Player | null;
}

export type ReactionName = "like" | "clap" | "wow" | "laugh" | "think" | "fire";

/** A whole game, hidden cards included. A reader ignores the fields that it does not know. */
export interface Record {
  format: "spider-solitaire-record";
  /** Of the format. It rises only if an older reader would misread the file. */
  version: number;
  /** The owner's name. An import does not keep it. */
  player: string | null;
  /** Epoch milliseconds. An import does not keep it. */
  created_at: number | null;
  suits: 1 | 2 | 4;
  number: string | null;
  /** Before the first command. */
  position: FullPosition;
  /** `4-8` moves a card from column 4 to column 8, counting from 1; `4-8x2` moves two cards. The others are `deal`, `undo` and `redo`. */
  commands: string[];
  /** The clock at the last command. */
  elapsed_ms: number;
  /** The clock at each command. Empty where it would make the file too large to import. */
  times_ms: number[];
}

/** A new recovery key. */
export interface RecoveryKey {
  /** It signs any device in as you, until you make another. It is shown only once. */
  key: string;
}

/** A stretch of a game's history, as a watcher would have seen it. */
export interface Replay {
  version: number;
  /** The state at `version`, to which the diffs apply in order. */
  state: State;
  diffs: Diff[];
  next_cursor: string | null;
}

/** `deal_hash` is the SHA-256, in hex, of `salt` followed by `layout`. */
export interface RevealedDeal {
  salt: string;
  layout: string;
}

/** Whether a game could still be won after each of its moves. */
export interface Review {
  /** The moves and deals in effect, without the undone ones. */
  moves: (MoveCommand | PlainCommand)[];
  /** One for the start, then one for the position after each move. */
  verdicts: ("winnable" | "lost" | "unknown")[];
}

/** A game that was taken back to a winnable position. */
export interface Rewind {
  /** How many moves were taken back; 0 if the position was winnable already. */
  undone: number;
  snapshot: Snapshot;
}

/** A player of a board, and whether they are at it. */
export interface Seat {
  player: Player;
  online: boolean;
}

/** A new session and its player. */
export interface Session {
  /** Send it as `Authorization: Bearer TOKEN`. It is shown only once. */
  token: string;
  player: Player;
}

/** What signing in with a code or a key would do. */
export interface SignInPreview {
  /** Whom the code or key signs in. Null if it does not work. */
  player: Player | null;
  /** You are another player now, and have games that `merge` would take along. */
  can_merge: boolean;
}

/** A transfer code or a recovery key. */
export interface SignInSecret {
  /** A code from `POST /me/transfers`: continue as that player instead of as a new one. */
  transfer?: string | null;
  /** A key from `POST /me/recovery`, to the same end. Case, spaces and dashes do not matter. */
  recovery?: string | null;
}

/** A whole game at one version. It replaces everything known before. */
export interface Snapshot {
  type: "snapshot";
  id: string;
  /** Every change of state raises it by one, an undo included. */
  version: number;
  /** The server's time, in epoch milliseconds. */
  now: number;
  state: State;
  game: GameInfo;
  you: Viewer;
}

/** What anyone at the table can see: never a face-down card, never the stock. A blind view tells only `suits`, `turned`, `deals_left`, `moves`, `clock`, `status` and the length of `home`. Its other fields never change, and its status is never `stuck`. */
export interface State {
  suits: 1 | 2 | 4;
  /** The deal's number, if it has one. */
  number: string | null;
  /** Always ten, from the left. In a blind view they stay as they were dealt. */
  columns: ColumnState[];
  /** How many times the stock can still deal. */
  deals_left: number;
  /** The suits of the finished sets, in the order collected. A blind view has `S` for each. */
  home: string[];
  /** A move or a deal adds one, and an undo takes one away. */
  moves: number;
  undos: number;
  clock: ClockState;
  /** `waiting` is a race's countdown; `ended` is a resigned game, or one whose race is over. */
  status: "playing" | "stuck" | "won" | "waiting" | "ended";
  can_deal: boolean;
  can_undo: boolean;
  can_redo: boolean;
  /** `targets[column][count - 1]`: where that run may go, best first. Null in a blind view. */
  targets: number[][][] | null;
  /** The solver was asked about this layout's hidden cards, so the game sets no record. */
  assisted: boolean;
  /** A partner has joined this board. */
  shared: boolean;
  /** How many of the cards that lay face down at the start have been turned up. */
  turned: number;
}

/** Statistics for each suit count. */
export interface Stats {
  "1": SuitStats;
  "2": SuitStats;
  "4": SuitStats;
}

/** Show the players a legal move. Not in a race, nor in today's daily deal. */
export interface Suggest {
  type: "suggest";
  from: number;
  to: number;
  count: number;
  /** Give one, and `suggested` tells you whether anybody saw it. */
  id?: string | null;
}

/** Answers a `suggest` that has an `id`. */
export interface Suggested {
  type: "suggested";
  id: string;
  /** It reached a player whose tab is visible, and who has not muted suggestions. */
  seen: boolean;
}

/** A watcher's idea, sent to the players. It holds until the next command. */
export interface Suggestion {
  type: "suggestion";
  /** Ready to send: its `version` is the one that the watcher saw. */
  command: MoveCommand;
  by: Player | null;
}

/** A player's statistics at one suit count. */
export interface SuitStats {
  played: number;
  won: number;
  best_time_ms: number | null;
  fewest_moves: number | null;
  current_streak: number;
  best_streak: number;
}

/** A code that signs another device in as you. It works once. */
export interface Transfer {
  code: string;
  /** Epoch milliseconds. */
  expires_at: number;
  /** The server's time, to count from. */
  now: number;
}

export type Verdict = "winnable" | "lost" | "unknown";

/** Who the server takes you for, and what you may do here. */
export interface Viewer {
  player_id: string | null;
  /** The owner and partners play. A rival is in the same race, on another board. */
  role: "owner" | "partner" | "rival" | "watcher";
  /** You see progress only: no card, and no move. */
  blind: boolean;
  can_hint: boolean;
  /** The record, the solver, a fork and the same deal again are open to you. */
  can_reveal: boolean;
  /** You may send `suggest` on the socket. */
  can_suggest: boolean;
  /** You may invite partners to this board. */
  can_invite: boolean;
  /** The game is yours and is part of a contest, so you may resign it. */
  can_resign: boolean;
  /** You may list the game in the live gallery. */
  can_list: boolean;
  /** The game is yours alone, so you may hold its cards and its clock, and send commands later. */
  can_play_locally: boolean;
}

/** Report a hidden or shown tab. A solo game's clock stops while no player is looking. */
export interface Visibility {
  type: "visibility";
  visible: boolean;
  /** Your own clock, to stop at. As a command's `elapsed_ms`. */
  elapsed_ms?: number | null;
}

/** Your rights in the game: after `auth`, after the diffs of `?since=`, and when they change. */
export interface You {
  type: "you";
  you: Viewer;
}
