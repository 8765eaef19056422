"""The playtest lab. `simulate` needs no extra; the rest needs `lab`."""
