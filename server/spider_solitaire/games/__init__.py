"""A game of any kind: its state, its mode, the write path, the cache, the clock and rights."""
