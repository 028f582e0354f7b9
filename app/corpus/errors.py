"""The errors of a corpus run. A fault in one row is no error: it is that row's `problem`."""

from implicata.rules.errors import ImplicataError


class InputError(ImplicataError):
    """A file cannot be read, or lacks a column."""


class RunError(ImplicataError):
    """A run cannot start or go on."""
