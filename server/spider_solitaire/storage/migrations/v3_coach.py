"""Schema 3: games are rated when their chart is opened, so none waits in a queue."""

SCHEMA = "DROP TABLE coach_queue"
