"""A random history: each step does one thing through the API, and tells the model."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, replace

from spider_solitaire.protocol.games import FullPosition
from tests.support.server import ADMIN_TOKEN
from tests.support.time_travel import DAY, MINUTE

from .model import CONTESTS, Board, Game, Help, Player, World
from .stage import LINES, POSITIONS

SOLO = ("deal", "custom", "fork", "import")
STEPS = {}


def step(weight):
    def register(method):
        STEPS[method] = weight
        return method

    return register


class Impossible(Exception):
    """Nothing in the world fits this step just now."""


@dataclass(eq=False)
class Copy:
    """A game on a device that has no connection."""

    game: Game  # with no id, if the server has never heard of it
    commands: list
    sent: int
    help: Help
    dealt_at: int = 0

    @property
    def moves(self):
        return len(self.commands) - 2 * sum(each["type"] == "undo" for _, each in self.commands)


class History:
    def __init__(self, stage, seed):
        self.stage, self.dice, self.world = stage, random.Random(seed), World()
        self.copies, self.daily_deals = [], {}
        self.taken, self.log = Counter(), []
        # Each history favours other steps, so that rare meetings of two features happen.
        self.weights = [weight * self.dice.choice([0.3, 1, 1, 4]) for weight in STEPS.values()]

    async def take_step(self):
        while True:
            self.stage.now += self.dice.randint(2 * MINUTE, 4 * MINUTE)
            # A rare step is likelier until it has been taken, so that a short run has them all.
            weights = [
                weight if self.taken[each.__name__] else max(weight, 1.5)
                for each, weight in zip(STEPS, self.weights, strict=True)
            ]
            [chosen] = self.dice.choices(list(STEPS), weights)
            if len(self.world.players) < 3:
                chosen = History.sign_up
            try:
                await chosen(self)
            except Impossible:
                continue
            self.note(chosen.__name__)
            return

    def note(self, happening):
        self.taken[happening] += 1
        self.log.append(f"-- {happening}")

    async def call(self, player, method, path, body=None, *, expect=None, **query):
        token = getattr(player, "token", player)
        response = await self.stage.request(token, method, path, body, **query)
        if method != "GET":
            self.log.append(f"{getattr(player, 'id', '')[:4]} {method} {path} {str(body)[-150:]}")
        is_expected = response.status_code == expect if expect else response.is_success
        assert is_expected, f"{method} {path}: {response.status_code} {response.text[:300]}"
        return response.json() if response.content else None

    def one_of(self, things):
        if not (things := list(things)):
            raise Impossible
        # The latest are the likeliest, as they are for people.
        return things[-1] if self.dice.random() < 0.4 else self.dice.choice(things)

    def a_player(self, condition=lambda _: True):
        return self.one_of(filter(condition, self.world.players))

    def a_game(self, condition):
        return self.one_of(filter(condition, self.world.games))

    def an_open_book(self):
        """A player, and a game whose hidden cards are open to them."""
        game = self.a_game(lambda g: g.kind in (*SOLO, "past daily", "race", "tournament"))
        if game.outcome and self.dice.random() < 0.5:
            return self.a_player(), game
        return self.a_player(lambda each: self.world.plays(each, game)), game

    def next_commands(self, game, moves, time_ms, *, up_to=None):
        """More of the winning line, perhaps after a move and its undo, on the device's clock."""
        line, made = LINES[game.deal], game.start + moves
        up_to = up_to or self.dice.choice([made + self.dice.randint(1, 9), len(line), len(line)])
        commands = line[made:up_to]
        if len(commands) > 1 and self.dice.random() < 0.15:
            commands = [commands[0], {"type": "undo"}, *commands]
        pace = self.dice.choice([100, 1000, self.dice.randint(300, 3000)])
        timed = [each | {"elapsed_ms": time_ms + pace * n} for n, each in enumerate(commands, 1)]
        return timed, up_to >= len(line)

    async def send(self, game, player, commands, *, wins, when=None, known=None):
        now = self.stage.now
        when = when or now
        body = {"commands": commands, "age_ms": now - when, "help": known and vars(known)}
        answer = await self.call(player, "POST", f"/games/{game.id}/batch", body)
        if known:
            self.world.learn_of_hints(game, known.hints)
        if not commands:
            return
        if game.kind in CONTESTS:
            game.clock_from = game.clock_from or now
            time_ms = now - game.clock_from
        elif answer["you"]["can_play_locally"]:
            time_ms = max(game.time_ms, commands[-1].get("elapsed_ms", 0))
        else:  # how the server times a shared board is not this test's subject
            time_ms = answer["state"]["clock"]["elapsed_ms"]
        if game.help.partner and not game.partners:  # nor is a board that a partner has left
            time_ms = answer["state"]["clock"]["elapsed_ms"]
        self.world.play(game, when, commands, time_ms, wins=wins, today=self.stage.today)
        game.versions.append((answer["version"], game.moves))

    async def play_on(self, game, player=None, up_to=None):
        commands, wins = self.next_commands(game, game.moves, game.time_ms, up_to=up_to)
        await self.send(game, player or game.owner, commands, wins=wins)

    async def begin(self, game, path, body=None, **options):
        answer = await self.call(game.owner, "POST", path, body, **options)
        return self.world.add(game, answer["id"])

    # Players

    @step(1)
    async def sign_up(self):
        bot = self.dice.random() < 0.15
        session = await self.call(None, "POST", "/sessions", {"bot": bot})
        self.world.players.append(Player(session["player"]["id"], session["token"], bot))

    @step(0.5)
    async def save_a_key(self, player=None):
        await self.call(player := player or self.a_player(), "POST", "/me/recovery")
        player.has_key = True

    @step(3)
    async def merge(self):
        source = self.a_player(lambda each: not each.banned)
        target = self.a_player(lambda each: each is not source and each.bot == source.bot)
        code = (await self.call(target, "POST", "/me/transfers"))["code"]
        await self.call(source, "POST", "/sessions", {"transfer": code, "merge": True})
        self.world.merge(source, target, self.stage.now)
        for copy in self.copies:
            if copy.game.owner is source:
                copy.game.owner = target

    @step(0.5)
    async def delete(self):
        await self.call(player := self.a_player(), "DELETE", "/me")
        self.world.delete(player)

    @step(0.5)
    async def start_afresh(self):
        await self.call(player := self.a_player(), "DELETE", "/me/stats", suits=1)
        self.world.start_afresh(player, self.stage.now)

    @step(1)
    async def ban_or_unban(self):
        player = self.a_player()
        player.banned = not player.banned
        method = "POST" if player.banned else "DELETE"
        await self.call(ADMIN_TOKEN, method, f"/admin/players/{player.id}/ban")

    @step(1)
    async def strike_or_unstrike(self):
        game = self.a_game(
            lambda g: any(g in b.wins and g in b.attempts for b in self.world.boards)
        )
        game.struck = not game.struck
        method = "POST" if game.struck else "DELETE"
        await self.call(ADMIN_TOKEN, method, f"/admin/games/{game.id}/strike")

    # Playing

    @step(8)
    async def deal(self):
        game = Game(self.a_player(), "deal", self.dice.choice(list(LINES)))
        await self.begin(game, "/games", {"suits": 1, "number": game.deal})
        if self.dice.random() < 0.7:
            await self.play_on(game)

    @step(1)
    async def set_up_a_position(self):
        game = Game(self.a_player(), "custom", "4", self.dice.choice([0, 100]))
        position = FullPosition.of(POSITIONS[game.deal][game.start]).model_dump()
        await self.begin(game, "/games", {"suits": 1, "position": position})

    @step(14)
    async def play(self):
        game = self.a_game(lambda g: not g.outcome)
        await self.play_on(game, self.a_player(lambda each: self.world.plays(each, game)))

    @step(4)
    async def take_a_hint(self):
        game = self.a_game(lambda g: not g.outcome)
        is_watched = game.kind in SOLO and self.dice.random() < 0.3
        asker = self.a_player(lambda each: is_watched or self.world.plays(each, game))
        await self.call(asker, "GET", f"/games/{game.id}/hint")
        self.world.hint(game, asker)

    @step(1)
    async def ask_the_solver(self):
        asker, game = self.an_open_book()
        await self.call(
            asker, "POST", f"/games/{game.id}/{'review' if game.outcome else 'analysis'}"
        )
        self.world.ask_solver(game, asker)

    @step(2)
    async def press_finish(self):
        game = self.a_game(lambda g: not g.outcome and g.kind in (*SOLO, "challenge"))
        all_in_sight = len(LINES[game.deal]) - 1
        if game.start + game.moves < all_in_sight:
            await self.play_on(game, up_to=all_in_sight)
        line = (await self.call(game.owner, "GET", f"/games/{game.id}/finish"))["moves"]
        timed = [each | {"elapsed_ms": game.time_ms + 190} for each in line]
        await self.send(game, game.owner, timed, wins=True)

    @step(2)
    async def invite_a_partner(self):
        game = self.a_game(lambda g: not g.outcome and g.kind not in CONTESTS and not g.partners)
        partner = self.a_player(lambda each: each is not game.owner)
        invitation = await self.call(game.owner, "POST", f"/games/{game.id}/invitation")
        await self.call(partner, "POST", f"/games/{game.id}/join", invitation)
        self.world.join(game, partner)

    @step(1)
    async def send_partners_away(self):
        game = self.a_game(lambda g: g.partners and not g.outcome)
        await self.call(game.owner, "DELETE", f"/games/{game.id}/invitation")
        game.partners.clear()

    # A second device

    @step(9)
    async def play_offline(self):
        dice, now = self.dice, self.stage.now
        copy = dice.choice([None, None, *self.copies])
        if copy is None and dice.random() < 0.5:
            copy = Copy(Game(self.a_player(), "deal", dice.choice(list(LINES))), [], 0, Help(), now)
        elif copy is None:
            game = self.a_game(lambda g: not g.outcome and g.kind in SOLO)
            log = await self.call(game.owner, "GET", f"/games/{game.id}/log")
            copy = Copy(game, list(game.commands), len(game.commands), Help(**log["help"]))
        if copy.game.start + copy.moves == len(LINES[copy.game.deal]):
            raise Impossible
        if dice.random() < 0.3:
            copy.help.hints = (copy.help.hints or 0) + 1
        clock = max((each.get("elapsed_ms", 0) for _, each in copy.commands), default=0)
        commands, _ = self.next_commands(copy.game, copy.moves, clock)
        copy.commands += [(now, each | {"id": f"{now}.{n}"}) for n, each in enumerate(commands)]
        self.copies = [*(each for each in self.copies if each is not copy), copy]

    @step(5)
    async def play_the_same_game_online(self):
        """While a device holds it offline, so that the two lines part."""
        held = [copy.game for copy in self.copies]
        game = self.a_game(lambda g: g in held and not g.outcome)
        if self.dice.random() < 0.5:
            await self.call(game.owner, "GET", f"/games/{game.id}/hint")
            self.world.hint(game, game.owner)
        await self.play_on(game)

    @step(6)
    async def reconnect(self):
        self.copies = [each for each in self.copies if self.is_of_use(each)]
        await self.deliver(self.one_of(self.copies), wholly=self.dice.random() < 0.8)

    def is_of_use(self, copy):
        return copy.game.owner in self.world.players and not copy.game.is_gone

    async def deliver(self, copy, *, wholly):
        game = copy.game
        if not game.id:
            age = {"age_ms": self.stage.now - copy.dealt_at}
            await self.begin(game, "/games", {"suits": 1, "number": game.deal} | age)
        elif len(game.commands) != copy.sent:
            self.note("a branch")
            branch = Game(game.owner, game.kind, game.deal, game.start, game.cards, root=game.root)
            branch.help, branch.is_mid_game = game.helped_by(), game.is_mid_game
            game = copy.game = await self.begin(branch, f"/games/{game.id}/branch")
            copy.sent = 0
        while unsent := copy.commands[copy.sent :]:
            when = unsent[0][0]
            commands = [command for moment, command in unsent if moment == when]
            copy.sent += len(commands)
            is_last = copy.sent == len(copy.commands)
            wins = is_last and game.start + copy.moves == len(LINES[game.deal])
            if any(moment > when for moment, _, _ in game.owner.diary):
                self.note("a batch out of order")
            await self.send(game, game.owner, commands, wins=wins, when=when, known=copy.help)
            if "id" in commands[0] and self.dice.random() < 0.2:  # the answer was lost
                again = {"commands": commands, "help": vars(copy.help)}
                await self.call(game.owner, "POST", f"/games/{game.id}/batch", again)
            if not (wholly or is_last):
                return
        self.copies.remove(copy)

    # Games made from games

    @step(2)
    async def deal_the_same_again(self):
        player, source = self.an_open_book()
        kind = source.kind if source.kind in ("deal", "custom") else "fork"
        game = Game(player, kind, source.deal, source.start, source.cards)
        game.is_mid_game = game.help.elsewhere = source.is_mid_game
        await self.begin(game, f"/games/{source.id}/restart")

    @step(2)
    async def fork(self):
        player, source = self.an_open_book()
        left = len(LINES[source.deal]) - source.start
        version, moves = self.one_of(each for each in source.versions if each[1] < left)
        game = Game(player, "fork", source.deal, source.start + moves, source.cards)
        game.is_mid_game = game.help.elsewhere = moves > 0 or source.is_mid_game
        if moves:
            record = source.helped_by()
            solver = record.solver and self.world.plays(player, source)
            game.help = replace(record, solver=solver, elsewhere=True)
        await self.begin(game, f"/games/{source.id}/fork", {"version": version})

    @step(2)
    async def save_and_open_a_file(self):
        player, source = self.an_open_book()
        record = await self.call(player, "GET", f"/games/{source.id}/record")
        game = Game(self.a_player(), "import", source.deal, source.start)
        await self.begin(game, "/games/import", record)
        if source.commands:
            game.help = Help(hints=None, elsewhere=True)
            now, wins = self.stage.now, source.outcome == "won"
            commands = [{k: v for k, v in c.items() if k != "id"} for _, c in source.commands]
            commands = [each | {"elapsed_ms": 0} for each in commands]
            self.world.play(game, now, commands, record["elapsed_ms"], wins=wins, today=None)

    @step(0.7)
    async def follow_a_typed_game(self):
        """Two cards of the first deal are guessed the wrong way round, and then put right."""
        position = FullPosition.of(POSITIONS["4"][0]).model_dump()
        row = position["stock"][0]
        other = next(place for place, card in enumerate(row) if card != row[0])
        row[0], row[other] = row[other], row[0]
        record = {"format": "spider-solitaire-record", "version": 1, "suits": 1, "commands": []}
        record |= {"position": position, "guessed": [54, 54 + other]}
        game = Game(self.a_player(), "guess", "4", cards="guessed")
        await self.begin(game, "/games/import", record)
        await self.play_on(game, up_to=LINES["4"].index({"type": "deal"}) + 1)
        correction = {"place": 54, "card": row[other]}
        await self.call(game.owner, "POST", f"/games/{game.id}/guesses", correction)
        await self.play_on(game, up_to=len(LINES["4"]))
        await self.challenge(game)

    # Contests

    @step(3)
    async def challenge(self, game=None):
        game = game or self.a_game(lambda g: g.outcome == "won" and g.kind in SOLO)
        path = f"/games/{game.id}/challenge"
        if game.owner.banned or game.help.elsewhere:
            await self.call(game.owner, "POST", path, expect=403)
            self.note("a challenge refused")
        elif not any(board.source is game for board in self.world.boards):
            made = await self.call(game.owner, "POST", path)
            self.world.boards.append(Board(made["id"], game, [game], {game}))

    @step(12)
    async def take_a_challenge(self):
        board = self.one_of(each for each in self.world.boards if each.source)
        player = self.a_player(lambda each: not each.banned and not board.attempt_of(each))
        game = Game(player, "challenge", board.source.deal, board.source.start, board.source.cards)
        board.attempts.append(await self.begin(game, f"/challenges/{board.name}/games"))
        await self.play_on(game)

    @step(5)
    async def attempt_the_daily_deal(self):
        day = self.stage.today
        if day not in self.daily_deals:
            self.daily_deals[day] = self.dice.choice(list(LINES))
            self.world.boards.append(Board(day))
        [board] = [each for each in self.world.boards if each.name == day]
        player = self.a_player(lambda each: not each.banned and not board.attempt_of(each))
        self.stage.secret_deal = self.daily_deals[day]
        game = await self.begin(
            Game(player, "daily", self.daily_deals[day]), f"/daily/{day}/1/games"
        )
        board.attempts.append(game)
        await self.play_on(game)

    @step(1)
    async def play_a_past_day(self):
        day = self.one_of(day for day in self.daily_deals if day != self.stage.today)
        self.stage.secret_deal = self.daily_deals[day]
        game = Game(self.a_player(), "past daily", self.daily_deals[day])
        await self.begin(game, f"/daily/{day}/1/games")

    @step(2)
    async def resign(self, game=None):
        game = game or self.a_game(lambda g: g.kind in CONTESTS and not g.outcome)
        await self.call(game.owner, "POST", f"/games/{game.id}/resign")
        self.world.end(game, self.stage.now, "resigned")

    @step(0.6)
    async def race(self):
        path, games = await self.start_contest("race", "/races", {"suits": 1})
        for game in games:
            game.racers = {each.owner for each in games}
            if not game.outcome:
                await self.resign(game)
        race = await self.wait_for(path, "finished")
        times = [game.time_ms if game.outcome == "won" else None for game in games]
        assert [racer["time_ms"] for racer in race["racers"]] == times

    @step(0.6)
    async def hold_a_tournament(self):
        host = self.a_player(lambda each: not each.banned)
        options = {"suits": 1, "rounds": 1}
        path, games = await self.start_contest("tournament", "/tournaments", options, host)
        host.has_hosted = True
        if not all(game.outcome for game in games):
            await self.call(host, "POST", f"{path}/rounds/1/end")
        await self.wait_for(path, "finished")
        for game in games:
            if not game.outcome:
                self.world.end(game, self.stage.now, "ended")

    async def start_contest(self, kind, route, options, host=None):
        """Two players wait a little after the start, and then each plays or does not."""
        first = self.a_player(lambda each: not each.banned and each is not host)
        second = self.a_player(lambda each: not each.banned and each not in (host, first))
        self.stage.secret_deal = deal = self.dice.choice(list(LINES))
        path = f"{route}/{(await self.call(host or first, 'POST', route, options))['id']}"
        for player in (first, second):
            await self.call(player, "POST", f"{path}/join")
        await self.call(host or first, "POST", f"{path}/start")
        games = []
        for player in (first, second):
            seat = (await self.wait_for(path, "running", player))["you"]
            game = Game(player, kind, deal, clock_from=self.stage.now)
            games.append(self.world.add(game, seat["game_id"]))
        for game in games:
            self.stage.now += self.dice.randint(1000, 20_000)
            if self.dice.random() < 0.8:
                await self.play_on(game)
        return path, games

    async def wait_for(self, path, status, viewer=None):
        async with asyncio.timeout(60):
            while (contest := await self.call(viewer, "GET", path))["status"] != status:
                await asyncio.sleep(0.02)
        return contest

    # Time

    @step(1.5)
    async def sleep(self):
        self.stage.now += self.dice.choice([DAY // 3, DAY, 2 * DAY])
        await self.stage.rest()

    @step(0.6)
    async def stay_away_for_months(self):
        await self.sign_up()  # somebody who only looks in, and perhaps saves a key
        if self.dice.random() < 0.5:
            await self.save_a_key(self.world.players[-1])
        absent = present = None
        if self.dice.random() < 0.3:
            self.note("a sweep with retention")
            for copy in [each for each in self.copies if self.is_of_use(each)]:
                await self.deliver(copy, wholly=True)
            absent = [each for each in self.world.players if self.dice.random() < 0.3]
            present = [each.id for each in self.world.players if each not in absent]
        self.stage.now += 100 * DAY
        await self.stage.sweep(present)
        self.world.sweep(absent)
