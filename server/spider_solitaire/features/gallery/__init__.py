"""The live gallery: the games that their owners chose to list."""
