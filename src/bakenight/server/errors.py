"""Why a server may not start."""


class CannotServe(ValueError):
    """Why the server cannot start, in words for its operator."""
