"""Who may do what at a table. No I/O: each function takes a `Table` and returns the next one.

A table is never changed in place, so one that could not be saved is simply dropped.
"""
