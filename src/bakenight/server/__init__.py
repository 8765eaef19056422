"""A home for `bakenight.tables` on a computer: HTTP, SQLite and worker processes."""
