"""What can go wrong."""


class PegwiseError(Exception):
    """Any question that got no answer."""


class InputError(PegwiseError, ValueError):
    """Bad input."""

    argument: str | None = None
    """The argument that is wrong or missing, where that is known."""


class UnreachableError(PegwiseError):
    """No sequence of legal moves reaches the goal. This is proved."""


class BudgetError(PegwiseError):
    """A search met a limit. The distance is within the bounds, which are proved."""

    lower_bound: int = 0
    upper_bound: int | None = None
    reason: str | None = None
    """As in the command's JSON. It tells whether more memory could help."""


class OutOfTimeError(BudgetError):
    """The `time_limit` passed."""


class OutOfMemoryError(BudgetError):
    """Going on would have passed the `memory` limit."""


class UnprovedWarning(UserWarning):
    """`distance` returned a number that is not proved optimal."""
