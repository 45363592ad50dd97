"""Schema 3: changes to the core's own tables."""

# Schema 2 moved the invitations to a table of their own, and left this column empty.
SCHEMA = "ALTER TABLE games DROP COLUMN invitation_hash"
