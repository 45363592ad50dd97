"""A tournament as everyone may see it: progress and places, and a deal once its round is over."""

import time
from weakref import WeakKeyDictionary

from ...contests.boards import Boards, deal_hash
from ...contests.names import with_distinct_names
from ...contests.scores import Score, places, score_of
from ...games.state.live import LiveGame
from ...players.service import Players
from ...protocol.base import Page
from ...protocol.errors import Refusal
from ...protocol.players import Player
from ...protocol.races import RevealedDeal
from ...protocol.tournaments import RoundResult, TournamentRound, TournamentSummary
from ...runtime.paging import cut_page, read_cursor
from ...runtime.turns import with_rests
from ...storage import Store
from . import queries
from .document import Round
from .live import LiveTournament
from .points import Total
from .ranking import Ranking, result_of, summary_of
from .titles import Titles

# A ranking costs time in proportion to its players, so it is reused for a time in proportion too.
_REUSE_SECONDS_PER_PLAYER = 0.001


def score_in(deal: Round, board: LiveGame | None) -> Score:
    if board is None:
        return Score(status="resigned")
    timeline = board.timeline
    return score_of(timeline, max(0, timeline.last_command_at - deal.starts_at))


class Standings:
    """Ranks the players from their stored results and from the boards in memory."""

    def __init__(self, store: Store, boards: Boards, players: Players, titles: Titles) -> None:
        self._store, self._boards, self._players = store, boards, players
        self._titles = titles
        self._rankings: WeakKeyDictionary[LiveTournament, Ranking] = WeakKeyDictionary()

    async def ranking(self, live: LiveTournament) -> Ranking:
        known = self._rankings.get(live)
        if known and known.stamp == live.stamp:
            age = time.monotonic() - known.made_at
            if age < _REUSE_SECONDS_PER_PLAYER * len(known.players):
                return known
        while True:
            stamp = live.stamp
            scores = await self._scores(live, live.document.round)
            players = await self._named(live)
            names = await self._titles.shown([live.document])
            # No call waits once all is in memory, so a second try is rarely overtaken too.
            if live.stamp == stamp:
                ranking = self._rankings[live] = Ranking(live, names.get(live.id), players, scores)
                return ranking

    async def catch_up(self, live: LiveTournament) -> None:
        """Score the boards at leisure, so that the next ranking has little to do in one go."""
        if live.document.in_round:
            async for board in with_rests(list(live.latest_boards().values())):
                if live.is_ranked(board.player_id):
                    await self._progress(live, board)

    async def round(self, live: LiveTournament, number: int) -> TournamentRound:
        tournament = live.document
        if number > tournament.round:
            raise Refusal("not_found", f"Round {number} has not started.")
        deal, scores = tournament.started[number - 1], await self._scores(live, number)
        sort_keys = {player_id: Total().plus(score).sort_key for player_id, score in scores.items()}
        players = [player for player in await self._named(live) if player.id in sort_keys]
        players.sort(key=lambda player: sort_keys[player.id])
        results = [
            RoundResult(
                player=player,
                place=place,
                board=result_of(live.boards[number][player.id].game_id, scores[player.id]),
            )
            for player, place in zip(
                players, places([sort_keys[each.id] for each in players]), strict=True
            )
        ]
        is_over = number <= tournament.closed_rounds
        return TournamentRound(
            round=number,
            suits=deal.suits,
            starts_at=deal.starts_at,
            ends_at=deal.ends_at,
            deal_hash=deal_hash(deal.salt, deal.layout),
            deal=RevealedDeal(salt=deal.salt, layout=deal.layout) if is_over else None,
            results=results,
        )

    async def of_player(
        self, player_id: str, cursor: str | None, limit: int
    ) -> Page[TournamentSummary]:
        below, _ = read_cursor(cursor)
        rows = await self._store.read(queries.of_player, player_id, below, limit + 1)
        rows, next_cursor = cut_page(rows, limit, lambda row: row[1])
        names = await self._titles.shown([document for document, _ in rows])
        items = [summary_of(document, names.get(document.id)) for document, _ in rows]
        return Page(items=items, next_cursor=next_cursor)

    async def _named(self, live: LiveTournament) -> list[Player]:
        """The removed count too, so that removing "Sam" does not turn "Sam 2" into "Sam"."""
        seats = [(s.taken_at, each) for each, s in live.seats.items() if s.state != "outside"]
        players = await self._players.for_public_list(each for _, each in sorted(seats))
        return with_distinct_names(players)

    async def _scores(self, live: LiveTournament, number: int) -> dict[str, Score]:
        """By the player's id."""
        return {
            board.player_id: board.score or await self._progress(live, board)
            for board in list(live.boards[number].values())
            if live.is_ranked(board.player_id)
        }

    async def _progress(self, live: LiveTournament, board: queries.Board) -> Score:
        version, score = live.progress.get(board.game_id, (-1, None))
        if score is not None and score.status not in ("waiting", "playing"):
            return score
        game = await self._boards.find(board.game_id)
        if score is None or game is None or game.timeline.version != version:
            score = score_in(live.document.started[board.round - 1], game)
            live.progress[board.game_id] = game.timeline.version if game else -1, score
        return score
