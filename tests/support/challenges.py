"""Challenges on the deal whose win is recorded."""

from .cases import COUNTED_WIN

MOVES = COUNTED_WIN["moves"]


def win(player, seconds_a_move=3):
    """A solo game, timed by its player's device."""
    game = player.new_game()
    commands = [
        command | {"elapsed_ms": 1000 * seconds_a_move * made} for made, command in enumerate(MOVES)
    ]
    player.post(f"/games/{game}/batch", {"commands": commands})
    return game


def challenge(player, game=None):
    """Its path in the API."""
    return f"/challenges/{player.post(f'/games/{game or win(player)}/challenge')['id']}"


def take(player, path, commands=()):
    game = player.post(f"{path}/games")["id"]
    if commands:
        player.post(f"/games/{game}/batch", {"commands": list(commands)})
    return game
