"""Challenges: a link to a won deal, with a ghost of the win and a board of its own."""
