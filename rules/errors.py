"""The root of every error that Implicata raises on purpose."""


class ImplicataError(Exception):
    """A problem that the user can mend. The message gives the cause and the remedy."""


def in_brief(cause: object) -> str:
    """Another library's error, made to fit inside a one-line message."""
    return " ".join(str(cause).split())[:200]
