"""What every result, streak and board must be, by the rules in the players' manual.

It imports nothing from the server. It knows when everything truly happened, and works each answer
out afresh from that.
"""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta

CONTESTS = ("race", "tournament", "daily", "challenge")
DEALT = ("deal", "race", "tournament", "daily", "past daily")


@dataclass
class Help:
    hints: int | None = 0
    solver: bool = False
    partner: bool = False
    elsewhere: bool = False

    @property
    def any(self):
        return bool(self.hints) or self.solver or self.partner or self.elsewhere


@dataclass(eq=False)
class Game:
    owner: "Player"
    kind: str
    deal: str  # the number of the deal whose winning line it follows
    start: int = 0  # how far along that line it begins
    cards: object = None  # equal for the games that share hidden cards
    id: str = ""
    help: Help = field(default_factory=Help)
    root: "Game" = None  # the first of its branches
    commands: list = field(default_factory=list)  # (when, command), undone ones included
    time_ms: int = 0
    outcome: str | None = None
    counted: bool = False
    clean: bool = False
    new_records: tuple = (False, False)
    hinted_after: int = -1  # how many commands it had at the last hint
    partners: set = field(default_factory=set)
    is_touched: bool = False  # something other than a command has happened in it
    began_assisted: bool = False  # so a question to the solver changes nothing in it
    is_gone: bool = False
    is_mid_game: bool = False  # its first position was reached by another game's moves
    struck: bool = False
    clock_from: int | None = None  # in a contest
    racers: set = field(default_factory=set)
    versions: list = field(default_factory=lambda: [(0, 0)])  # each with the moves made by then

    def __post_init__(self):
        self.root = self.root or self
        self.cards = self.cards or (self.deal, self.start)

    @property
    def undos(self):
        return sum(command["type"] == "undo" for _, command in self.commands)

    @property
    def moves(self):
        return len(self.commands) - 2 * self.undos

    def helped_by(self):
        asked = self.outcome is None and self.cards in self.owner.asked_about
        return replace(self.help, solver=self.help.solver or asked)

    def result(self):
        record = self.helped_by()
        return {
            "won": self.outcome == "won",
            "moves": self.moves,
            "undos": self.undos,
            "counted": self.counted,
            "clean": self.clean,
            "new_best_time": self.new_records[0],
            "new_fewest_moves": self.new_records[1],
            "hints": record.hints,
            "assisted": record.solver,
            "help": vars(record),
        } | ({"time_ms": self.time_ms} if self.outcome == "won" else {})


@dataclass(eq=False)
class Player:
    id: str
    token: str
    bot: bool
    games: list = field(default_factory=list)  # those that were swept too
    asked_about: set = field(default_factory=set)
    asked_by_number: set = field(default_factory=set)
    banned: bool = False
    has_key: bool = False
    has_hosted: bool = False
    has_statistics: bool = False
    # One run of games, as (when, what, game), and what merged players brought along.
    diary: list = field(default_factory=list)
    brought: list = field(default_factory=list)
    since: int = 0

    def note(self, when, what, game):
        """A game that was begun or won under another player's name is not so again under this."""
        lines = [each for each in self.games if each.root is game.root and each is not game]
        done = [
            each for each in lines if each.counted and (what == "begun" or each.outcome == what)
        ]
        noted = any(w == what and each.root is game.root for _, w, each in self.diary)
        if what == "given up" or noted or not done:
            self.diary.append((when, what, game))
        elif what == "won":
            self.diary.append((when, "won again", game))
        self.statistics()

    def statistics(self):
        counted = [game for game in self.games if game.counted]
        runs, clean_runs, clean_wins, under_way, seen = [0], [0], 0, None, set()
        times, moves = [], []
        # At one moment, a stable sort keeps a game's beginning before its win.
        for _, what, game in sorted(self.diary, key=lambda entry: entry[0]):
            if what == "merged":
                times, moves = times + game["times"], moves + game["moves"]
                continue
            is_first = (what, game.root) not in seen
            seen.add((what, game.root))
            begins_another = what == "begun" and is_first and under_way is not None
            if begins_another or (what == "given up" and under_way is game.root):
                runs, clean_runs = [*runs, 0], [*clean_runs, 0]
            if what == "begun" and is_first:
                under_way = game.root
            if what == "won" and is_first:
                runs[-1] += 1
                clean_wins += game.clean
                clean_runs = (
                    [*clean_runs[:-1], clean_runs[-1] + 1] if game.clean else [*clean_runs, 0]
                )
                under_way = None if under_way is game.root else under_way
            if what in ("won", "won again") and not game.help.solver:
                is_fastest = all(game.time_ms < each for each in times)
                game.new_records = is_fastest, all(game.moves < each for each in moves)
                times, moves = [*times, game.time_ms], [*moves, game.moves]

        def brought(name):
            return [each[name] for each in self.brought]

        return {
            "played": len({game.root for game in counted}),
            "won": len({game.root for game in counted if game.outcome == "won"}),
            "best_time_ms": min(times, default=None),
            "fewest_moves": min(moves, default=None),
            "current_streak": runs[-1],
            "best_streak": max(runs + brought("best_streak")),
            "clean_wins": clean_wins + sum(brought("clean_wins")),
            "clean_streak": clean_runs[-1],
            "best_clean_streak": max(clean_runs + brought("best_clean_streak")),
        }


@dataclass(eq=False)
class Board:
    """A day's leaderboard, or a challenge's if it has a `source`."""

    name: str
    source: Game | None = None
    attempts: list = field(default_factory=list)  # in the order in which they were begun
    wins: set = field(default_factory=set)  # those that were won in time

    def attempt_of(self, player):
        return next((game for game in self.attempts if game.owner is player), None)

    def in_view(self):
        return [game for game in self.attempts if not (game.struck or game.owner.banned)]

    def ranking(self, bots, by_moves=False):
        def is_among_bots(game):
            return game.owner.bot or game.time_ms < 200 * game.moves

        def merit(game):
            tiebreak = game.owner.id if self.source else game.id
            return game.help.any, game.moves * by_moves, game.time_ms, tiebreak

        wins = [game for game in self.in_view() if game in self.wins]
        return sorted((game for game in wins if is_among_bots(game) == bots), key=merit)


class World:
    def __init__(self):
        self.players, self.deleted, self.boards = [], [], []

    @property
    def games(self):
        return [game for player in self.players for game in player.games if not game.is_gone]

    def add(self, game, game_id):
        game.id, game.began_assisted = game_id, game.helped_by().solver
        game.owner.games.append(game)
        return game

    def play(self, game, when, commands, time_ms, *, wins, today):
        player = game.owner
        if not game.commands and game.kind in DEALT and not game.help.partner:
            player.has_statistics = True
            has_a_line = any(each.root is game.root and each.counted for each in player.games)
            if has_a_line or when >= player.since:
                game.counted = True
                player.note(when, "begun", game)
        game.commands += [(when, command) for command in commands]
        game.time_ms = time_ms
        if wins:
            self.end(game, when, "won")
            for board in self.boards:
                if game in board.attempts and (board.source or board.name == today):
                    board.wins.add(game)

    def end(self, game, when, outcome):
        game.help, game.outcome = game.helped_by(), outcome
        if game.counted:
            game.clean = outcome == "won" and game.help == Help() and not game.undos
            game.owner.note(when, "won" if outcome == "won" else "given up", game)

    def hint(self, game, asker):
        if self.plays(asker, game) and game.hinted_after < len(game.commands):
            game.help.hints, game.hinted_after = (game.help.hints or 0) + 1, len(game.commands)
        self._hint_in_attempts(asker, game.cards)

    def learn_of_hints(self, game, hints):
        """From the owner's device, which knows of so many in all."""
        if game.outcome is None and (hints or 0) > (game.help.hints or 0):
            game.help.hints = hints
            self._hint_in_attempts(game.owner, game.cards)

    def _hint_in_attempts(self, player, cards):
        for game in player.games:
            if game.kind in ("daily", "challenge") and game.cards == cards and not game.outcome:
                game.help.hints = game.help.hints or 1

    def ask_solver(self, game, asker):
        asker.asked_about.add(game.cards)
        if game.kind == "deal":
            asker.asked_by_number.add(game.deal)
        for each in self.games:
            is_own = each.owner is asker and each.cards == game.cards
            if not each.outcome and (is_own or (each is game and self.plays(asker, game))):
                each.is_touched |= not each.began_assisted
                each.help.solver = True

    def plays(self, player, game):
        return player is game.owner or player in game.partners

    def join(self, game, partner):
        game.partners.add(partner)
        game.help.partner = game.is_touched = True
        game.counted = False
        game.owner.diary = [entry for entry in game.owner.diary if entry[2] is not game]

    def start_afresh(self, player, when):
        player.diary, player.brought, player.since, player.has_statistics = [], [], when, True
        for game in player.games:
            game.counted = False

    def merge(self, source, target, when):
        if source.has_statistics and not target.has_statistics:
            target.diary, target.brought, target.since = source.diary, source.brought, source.since
        elif source.has_statistics:
            figures = source.statistics()
            records = {
                name: [] if figures[record] is None else [figures[record]]
                for name, record in (("times", "best_time_ms"), ("moves", "fewest_moves"))
            }
            target.brought.append(figures)
            target.diary.append((when, "merged", records))
        target.has_statistics |= source.has_statistics
        target.has_hosted |= source.has_hosted
        target.asked_about |= source.asked_about
        target.asked_by_number |= source.asked_by_number
        for board in self.boards:
            both = [game for game in board.attempts if game.owner in (source, target)]
            if len(both) == 2:
                board.attempts.remove(both[1])
        for game in source.games:
            # In a race that both were in, the player keeps only their own seat.
            game.is_gone |= target in game.racers
            game.owner = target
        target.games, source.games = target.games + source.games, []
        for game in self.games:
            for seats in (game.partners, game.racers):
                if source in seats:
                    seats.add(target)
        self.delete(source)

    def delete(self, player):
        self.remove_games(player.games)
        self.players.remove(player)
        self.deleted.append(player)
        for game in self.games:
            game.partners.discard(player)

    def remove_games(self, games):
        for game in games:
            game.is_gone = True
        self.boards = [each for each in self.boards if not (each.source and each.source.is_gone)]
        for board in self.boards:
            board.attempts = [game for game in board.attempts if not game.is_gone]

    def sweep(self, absent=None):
        """After months. With retention, `absent` are the players who have not come back."""
        if absent is not None:
            for player in absent:
                self.delete(player)
            self.remove_games([game for game in self.games if not game.outcome])
        self.remove_games(
            [g for g in self.games if g.kind == "deal" and not (g.commands or g.is_touched)]
        )
        for player in list(self.players) if absent is None else ():
            has_a_seat = any(self.plays(player, game) for game in self.games)
            if not (has_a_seat or player.has_statistics or player.has_key or player.has_hosted):
                self.delete(player)

    def daily_streaks(self, player, today):
        won = {
            date.fromisoformat(board.name)
            for board in self.boards
            if not board.source and board.attempt_of(player) in board.wins
        }

        def run_up_to(day):
            return 1 + run_up_to(day - timedelta(1)) if day in won else 0

        today = date.fromisoformat(today)
        current = run_up_to(today) or run_up_to(today - timedelta(1))
        return current, max(map(run_up_to, won), default=0)
