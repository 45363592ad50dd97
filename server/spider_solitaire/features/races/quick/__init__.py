"""Quick races: ordinary races that are paired and started by the server, and rated."""
