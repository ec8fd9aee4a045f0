"""Distances, solutions and hints."""

from __future__ import annotations

import copy
import itertools
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native
from ._errors import InputError, PegwiseError, UnprovedWarning
from ._options import Posed, PuzzleOptions, ResumableOptions, SearchOptions, Written, check, pose
from ._pieces import Move, Position
from ._stats import Meter, Stats

if TYPE_CHECKING:
    from typing_extensions import Unpack

Proof: TypeAlias = Literal["optimal", "presumed", "bounded"]

_KNOWN = ResumableOptions.__optional_keys__
# An exact search finds far fewer moves. A longer solution is pickled as its puzzle.
_MOST_MOVES_PICKLED = 100_000
# The options with which it is then solved again.
_REPEATED = ("method", "approximate", "time_limit", "prove", "patterns", "stats")


def distance(
    start: Written | None = None, goal: Written | None = None, **options: Unpack[ResumableOptions]
) -> int:
    """The fewest moves from `start` to `goal`, or the least total cost.

    A number alone is that many disks, from the first peg to the last. A result that is not proved
    optimal comes with an `UnprovedWarning`; `solve` gives the proof as a value.
    """
    check("distance", options, _KNOWN)
    puzzle, meter = pose(start, goal, options).puzzle(), Meter(options)
    found, caveat = meter.engine.distance(puzzle, options.get("checkpoint"))
    if caveat:
        warnings.warn(caveat, UnprovedWarning, stacklevel=2)
    return meter.number(found)


@dataclass(frozen=True, kw_only=True)
class Hint:
    """Every optimal next move, sorted. If the distance is not proved, neither are the moves."""

    moves: list[Move]
    distance: int
    proof: Proof
    lower_bound: int
    method: str
    stats: Stats | None = field(default=None, compare=False, repr=False)


def hint(
    start: Written | None = None, goal: Written | None = None, **options: Unpack[SearchOptions]
) -> Hint:
    """The moves that begin a shortest solution."""
    check("hint", options, SearchOptions.__optional_keys__)
    puzzle, meter = pose(start, goal, options).puzzle(), Meter(options)
    answer, moves = meter.engine.hint(puzzle)
    return Hint(moves=[Move(*move) for move in moves], stats=meter.stats(), **answer)


def solve(
    start: Written | None = None, goal: Written | None = None, **options: Unpack[ResumableOptions]
) -> Solution:
    """A shortest solution. The search is done now, and the moves are made as they are taken."""
    check("solve", options, _KNOWN)
    solution = Solution.__new__(Solution)
    solution._solve(copy.deepcopy(pose(start, goal, options)), options)
    return solution


def still(
    start: Written | None = None, goal: Written | None = None, **options: Unpack[PuzzleOptions]
) -> str:
    """An SVG of the start, and of the goal if one is given, as from `hanoi render --still`."""
    check("still", options, PuzzleOptions.__optional_keys__)
    posed = pose(start, goal, options)
    if posed.problem is None:
        posed.fields.setdefault("to", "any")
    return posed.puzzle().still(goal is not None or posed.problem is not None)


class Solution(Iterator[Move]):
    """An iterator of moves, from `solve`. In Jupyter it plays itself."""

    distance: int
    """The number of moves, or their total cost if moves have costs."""
    proof: Proof
    lower_bound: int
    method: str
    stats: Stats | None = None

    def __init__(self) -> None:
        raise TypeError("a Solution comes from pegwise.solve")

    def _solve(self, posed: Posed, options: Mapping[str, Any]) -> None:
        puzzle, meter = posed.puzzle(), Meter(options)
        answer, route = meter.engine.solve(puzzle, options.get("checkpoint"))
        if stats := meter.stats():
            answer["stats"] = stats
        search = {key: options.get(key) for key in _REPEATED}
        self._hold(posed, search, answer, route)

    def _hold(
        self, posed: Posed, search: dict[str, Any], answer: dict[str, Any], route: _native.Route
    ) -> None:
        self._posed, self._search, self._answer, self._route = posed, search, answer, route
        vars(self).update(answer)
        self._resume(0)

    def _resume(self, taken: int) -> None:
        self._taken, self._rest = taken, self._route.moves(taken)

    def __next__(self) -> Move:
        move = Move(*next(self._rest))
        self._taken += 1
        return move

    @property
    def length(self) -> int:
        """The number of moves in all."""
        return self._route.length()

    def moves(self, skip: int = 0, limit: int | None = None) -> Iterator[Move]:
        """A new iterator of up to `limit` moves, after the first `skip`, which are not played."""
        moves = itertools.starmap(Move, self._route.moves(skip))
        if limit is None:
            return moves
        if limit < 0:
            raise InputError("limit must be a whole number, 0 or more")
        return (move for _, move in zip(range(limit), moves, strict=False))

    def text(self, template: str | None = None, peg_names: str | Sequence[str] = ()) -> str:
        """Every move on a line, as from `hanoi solve` with `--template` and `--peg-names`."""
        names = peg_names.split(",") if isinstance(peg_names, str) else peg_names
        return self._route.text(self.distance, template, names)

    def position_after(self, moves: int) -> Position:
        """The position after this many moves, reached without playing them."""
        return Position._start_of(self._route.puzzle_after(moves))

    def __getstate__(self) -> dict[str, Any]:
        is_short = self.length <= _MOST_MOVES_PICKLED
        return {
            **self._posed._asdict(),
            "search": self._search,
            "answer": self._answer,
            "moves": list(self._route.moves(0)) if is_short else None,
            "taken": self._taken,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        posed, answer = Posed(state["fields"], state["problem"]), state["answer"]
        if state["moves"] is None:
            self._solve(posed, state["search"])
            if self.distance != answer["distance"]:
                raise PegwiseError("the pickled solution was not found again; solve it afresh")
        else:
            route = _native.Route(posed.puzzle(), state["moves"])
            self._hold(posed, state["search"], answer, route)
        self._resume(state["taken"])

    def __repr__(self) -> str:
        # Python refuses to write out very long integers.
        bits = self.distance.bit_length()
        shown = self.distance if bits <= 256 else f"of {bits} bits"
        return f"<Solution: {self._posed.puzzle().describe()}; distance {shown}, {self.proof}>"

    def _repr_svg_(self) -> str | None:
        return self._route.svg(self.distance, self.proof)
