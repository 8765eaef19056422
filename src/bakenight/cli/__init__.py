"""The `bakenight` command, one file to a subcommand."""
