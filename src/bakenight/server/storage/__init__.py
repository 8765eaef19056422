"""The store on disk: `database` is SQLite, and `archive` keeps it off the event loop."""
