"""Playing one board together, and following its owner to the next game."""
