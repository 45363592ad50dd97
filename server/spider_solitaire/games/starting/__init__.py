"""Making new games, and the proven deals that they start from."""
