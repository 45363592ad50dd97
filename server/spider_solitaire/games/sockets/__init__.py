"""The sockets of games, and who is looking at each game."""
