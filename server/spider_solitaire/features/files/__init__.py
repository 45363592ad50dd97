"""Game files: exporting and importing them, and correcting the cards that an import guessed."""
