"""A typed client of a Spider server. Its guide is docs/programmers/python.md.

    with Client("http://localhost:8000", name="Spinner") as client:
        game = client.create_game(suits=1)
        game.send(game.legal_moves()[0])

Import from this package, not from its modules: these are the names that will keep working.
"""

from ..protocol.challenges import Challenge, ChallengeResult, GhostStep
from ..protocol.commands import Command, MoveCommand, PlainCommand
from ..protocol.daily import Daily, LeaderboardEntry
from ..protocol.files import FileFault
from ..protocol.games import Analysis, GameResult, GameSummary, Hint, Review
from ..protocol.guesses import FileTable, GameGuesses
from ..protocol.moderation import (
    Activity,
    ActivityDay,
    BackupStatus,
    LogEntry,
    ModeratedGame,
    ModeratedPlayer,
    ModeratedTournament,
    PublicItem,
    Report,
    Restrictions,
)
from ..protocol.offline import GameLog, ProvenNumber
from ..protocol.players import Player, Stats
from ..protocol.races import Race as RaceState
from ..protocol.races import Racer
from ..protocol.state import GameInfo, State, Viewer
from ..protocol.tournaments import Standing, TournamentRound, TournamentSeat, TournamentSummary
from ..protocol.tournaments import Tournament as TournamentState
from .client import AsyncClient, Client
from .errors import (
    BadFile,
    Conflict,
    Forbidden,
    GameOver,
    IllegalMove,
    Invalid,
    NotFound,
    NotStarted,
    RateLimited,
    Refused,
    SpiderError,
    StaleVersion,
    TooLarge,
    Unauthenticated,
    Unavailable,
    Unreachable,
)
from .features.watching import Update
from .game import AsyncGame, Game
from .links import Link, parse_link
from .race import AsyncRace, Race
from .tournament import AsyncTournament, Tournament

__all__ = [
    "Activity",
    "ActivityDay",
    "Analysis",
    "AsyncClient",
    "AsyncGame",
    "AsyncRace",
    "AsyncTournament",
    "BackupStatus",
    "BadFile",
    "Challenge",
    "ChallengeResult",
    "Client",
    "Command",
    "Conflict",
    "Daily",
    "FileFault",
    "FileTable",
    "Forbidden",
    "Game",
    "GameGuesses",
    "GameInfo",
    "GameLog",
    "GameOver",
    "GameResult",
    "GameSummary",
    "GhostStep",
    "Hint",
    "IllegalMove",
    "Invalid",
    "LeaderboardEntry",
    "Link",
    "LogEntry",
    "ModeratedGame",
    "ModeratedPlayer",
    "ModeratedTournament",
    "MoveCommand",
    "NotFound",
    "NotStarted",
    "PlainCommand",
    "Player",
    "ProvenNumber",
    "PublicItem",
    "Race",
    "RaceState",
    "Racer",
    "RateLimited",
    "Refused",
    "Report",
    "Restrictions",
    "Review",
    "SpiderError",
    "StaleVersion",
    "Standing",
    "State",
    "Stats",
    "TooLarge",
    "Tournament",
    "TournamentRound",
    "TournamentSeat",
    "TournamentState",
    "TournamentSummary",
    "Unauthenticated",
    "Unavailable",
    "Unreachable",
    "Update",
    "Viewer",
    "parse_link",
]
