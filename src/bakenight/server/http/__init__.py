"""The routes. `app` lists them, and `exchange` has what every handler needs."""
