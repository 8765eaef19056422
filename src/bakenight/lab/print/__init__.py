"""Any edition's cards, as a print-and-play PDF or as pictures."""

from bakenight.lab.print.document import Printout, print_and_play

__all__ = ["Printout", "print_and_play"]
