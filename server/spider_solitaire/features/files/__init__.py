"""Game files: exporting a record, and importing a record or a typed position."""
