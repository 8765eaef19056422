"""All that decides at a table. It opens no socket, file, thread or process.

A `Hall` is handed a store, a way to think and a clock (`seams`), and `api.Api` is the way in.
`seating`, `lobby` and `play` take a `Table` and return the next one. A table is never changed in
place, so one that could not be saved is simply dropped.
"""
