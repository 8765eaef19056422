"""HTTP and WebSocket. `bridge` carries the API to `bakenight.tables`; `app` lists the rest."""
