"""Shows a player the ratings that puzzles and races record through `players/ratings.py`."""
