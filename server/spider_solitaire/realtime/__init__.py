"""The sockets around a game or a race: fan-out to them, and who is present."""
