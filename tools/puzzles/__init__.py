"""The tool that makes the puzzles which ship with the server."""
