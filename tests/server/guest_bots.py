"""Bots such as an operator might offer."""

import os
import threading


class Skipper:
    """Skips for two turns, which it can only count if it is kept for the whole game."""

    def __init__(self):
        self.turns = 0

    def choose(self, view):
        self.turns += 1
        if self.turns > 2:
            raise RuntimeError("out of flour")
        return next(move for move in view.legal_moves() if move.startswith("skip"))


class Cheat:
    def choose(self, view):
        return "snatch 0 25"


class Sleeper:
    def choose(self, view):
        threading.Event().wait()


class Quitter:
    def choose(self, view):
        os._exit(1)
