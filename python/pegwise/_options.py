"""The keyword options, which are the command's flags, and the puzzle and engine they describe."""

import functools
from collections.abc import Mapping, Sequence
from numbers import Real
from os import PathLike
from typing import Any, NamedTuple, Protocol, TypeAlias, TypedDict

from . import _native
from ._errors import InputError


class Array(Protocol):
    """An array or a scalar of NumPy, PyTorch, pandas and the like."""

    def tolist(self) -> Any: ...


Written: TypeAlias = str | int | Sequence[Any] | Array
"""Anything in one of the command's notations, as text or as lists."""


class Options(TypedDict, total=False):
    """What every function takes."""

    pegs: int | None
    rules: Written | None
    costs: Written | None
    zero_based: bool
    largest_first: bool
    threads: int | None
    memory: int | str | None
    time_limit: float | str | None


class PuzzleOptions(Options, total=False):
    """`problem` is PDDL, as text or a path."""

    disks: int | None
    problem: str | PathLike[str] | None


class NamingOptions(PuzzleOptions, total=False):
    """What a text calls the pegs and disks. Disks are named smallest first."""

    peg_names: str | Sequence[str] | None
    disk_names: str | Sequence[str | int] | None


class ReadingOptions(NamingOptions, total=False):
    """What the functions that judge attempts take."""

    skip_illegal: bool
    prove: bool


class SearchOptions(PuzzleOptions, total=False):
    """What the functions that find a way to the goal take.

    `prove` settles by search a count that would be presumed. `patterns` has the sizes of A*'s
    pattern databases, from the largest disks down. With `stats` the result has a `stats` attribute.
    """

    method: str
    approximate: bool
    prove: bool
    patterns: str | list[int] | tuple[int, ...] | None
    stats: bool


class ResumableOptions(SearchOptions, total=False):
    """`checkpoint` is a file that keeps a long four-peg search."""

    checkpoint: str | PathLike[str] | None


FIELDS = (
    *("disks", "pegs", "rules", "costs", "zero_based", "largest_first"),
    *("peg_names", "disk_names", "skip_illegal"),
)
"""The options that are also fields of a row."""


def check(function: str, options: Mapping[str, Any], known: frozenset[str]) -> None:
    if not known.issuperset(options):
        unknown = min(options.keys() - known)
        raise TypeError(
            f"{function}() got an unexpected keyword argument {unknown!r}; "
            f"its options are {', '.join(sorted(known))}"
        )


class Posed(NamedTuple):
    """A puzzle as a row of the command's, on top of any PDDL problem."""

    fields: dict[str, Any]
    problem: str | None

    def puzzle(self) -> _native.Puzzle:
        return _native.Puzzle(self.fields, self.problem)


def pose(
    start: Written | None,
    goal: Written | None,
    options: Mapping[str, Any],
    *,
    has_sizes: bool = False,
) -> Posed:
    """With `has_sizes` the number of disks comes later, so a lone number is a peg."""
    fields = {name: options[name] for name in FIELDS if options.get(name) is not None}
    if start is not None:
        if has_sizes or "disks" in fields or not isinstance(start, Real):
            fields["from"] = start
        elif goal is None:
            fields["disks"] = start
        else:
            raise InputError(
                "a lone number with a goal could be the disks or a peg; "
                "name it as disks=, or write the start as a list or as text"
            )
    if goal is not None:
        fields["to"] = goal
    return Posed(fields, _problem(options.get("problem"), fields))


def _problem(problem: str | PathLike[str] | None, fields: Mapping[str, Any]) -> str | None:
    if problem is None:
        return None
    if fields.keys() & {"disks", "pegs", "from", "to"}:
        raise InputError("a problem gives the disks, pegs, start and goal; leave them out")
    if not isinstance(problem, str):
        return _native.read_text(problem)
    if "(" not in problem:
        raise InputError("a problem is PDDL text; give a file as a pathlib.Path")
    return problem


def engine(
    options: Mapping[str, Any], *, for_verdicts: bool = False, shared: bool = True
) -> _native.Engine:
    def flag(name: str) -> str | None:
        value = options.get(name)
        if isinstance(value, (list, tuple)):
            return ",".join(map(str, value))
        return None if value is None else str(value)

    limits = tuple(map(flag, ("threads", "memory", "time_limit")))
    approximate, prove = bool(options.get("approximate")), bool(options.get("prove"))
    make = _engine if shared else _native.Engine
    return make(flag("method"), limits, flag("patterns"), approximate, prove, for_verdicts)


# An engine keeps its tables and threads, which cost far more than most questions.
_engine = functools.lru_cache(maxsize=4)(_native.Engine)
