"""Editions: what one is, and how its file is read."""
