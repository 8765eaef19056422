"""How bots play it, and what the coach says."""
