"""What a game is: the fold over its log, its mode, and what is seen of it."""
