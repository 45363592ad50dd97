"""Schema 3: how the computers did on a daily deal, as JSON. It is null until somebody asks."""

SCHEMA = "ALTER TABLE daily_deals ADD COLUMN marks TEXT"
