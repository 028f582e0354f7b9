"""The error of this package, apart so that raising it imports nothing heavy."""

from implicata.rules.errors import ImplicataError


class ModelError(ImplicataError):
    """A detector cannot be trained on these rows, or its folder cannot be used."""
