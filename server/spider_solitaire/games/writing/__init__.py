"""The write path: how a game is loaded, changed, timed, ended and counted."""
