"""The error of a question that cannot be answered as it was put."""

from implicata.rules.errors import ImplicataError


class StudyError(ImplicataError):
    """The results cannot be read, or a name, a field or a date does not fit them."""
