"""Schema 2: which of a game's cards are guesses. A fork of a guess is a guess too."""

SCHEMA = """
ALTER TABLE games ADD COLUMN guessed TEXT;
UPDATE games SET kind = 'guess', guessed = 'hidden' WHERE kind = 'guess'
    OR (kind = 'fork' AND lineage IN (SELECT lineage FROM games WHERE kind = 'guess'))
"""
