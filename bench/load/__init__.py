"""The load benchmark. docs/internals/performance.md describes its method."""

from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
# Stores go here too, since the system's temporary folder may be in memory.
OUT = HERE / "out"
