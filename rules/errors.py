"""The root of every error that Implicata raises on purpose."""


class ImplicataError(Exception):
    """A problem that the user can mend. The message gives the cause and the remedy."""
