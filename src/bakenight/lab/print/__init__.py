"""A print-and-play PDF of any edition."""

from bakenight.lab.print.document import Printout, print_and_play

__all__ = ["Printout", "print_and_play"]
