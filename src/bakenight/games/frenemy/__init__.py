"""Frenemy Pastry Party."""
