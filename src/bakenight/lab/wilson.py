"""The interval of a share. It needs no extra, so `simulate` can use it as the report does."""

import math

Z_95 = 1.959964


def wilson_interval(share: float, tries: float, reach: float = Z_95) -> tuple[float, float]:
    """Wilson's, reaching that many standard errors. With split wins it errs on the wide side."""
    pull = reach**2 / tries
    middle = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * max(share * (1 - share), 0.0) + pull**2 / 4) / (1 + pull)
    return max(min(middle - half, share), 0.0), min(max(middle + half, share), 1.0)
