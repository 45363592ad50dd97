"""The coach, each game's accuracy, and the chance that watchers are shown."""
