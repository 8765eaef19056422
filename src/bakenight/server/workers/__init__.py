"""Worker processes: the way to think that a server gives its hall, and the lab's queue."""
