"""Players: their sessions, names, devices, recovery keys and statistics."""
