"""The graph of all positions, and the shortest paths in it."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._errors import PegwiseError
from ._options import PuzzleOptions, Written, check, engine, pose
from ._pieces import Move

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Graph:
    """Every position, joined by the moves that the rules allow, as from `hanoi graph`.

    A goal marks a shortest path in its drawings. The distances are found when a figure first needs
    them, and one that is infinite is None.
    """

    positions: int
    edges: int
    directed: bool
    """Whether some move cannot be undone at the same cost."""

    def __init__(
        self,
        start: Written | None = None,
        goal: Written | None = None,
        **options: Unpack[PuzzleOptions],
    ) -> None:
        check("Graph", options, PuzzleOptions.__optional_keys__)
        self._posing, posed = (start, goal, options), pose(start, goal, options)
        self._graph, self._engine = _native.Graph(posed.puzzle()), engine(options)
        self._solver = None if goal is None and posed.problem is None else self._engine
        self.positions, self.edges, self.directed = self._graph.size()

    def __reduce__(self) -> tuple[Any, ...]:
        start, goal, options = self._posing
        return functools.partial(Graph, **options), (start, goal)

    @functools.cached_property
    def _metrics(self) -> dict[str, Any]:
        return self._graph.metrics(self._engine)

    @property
    def diameter(self) -> int | None:
        """The greatest distance."""
        return cast("int | None", self._metrics["diameter"])

    @property
    def radius(self) -> int | None:
        """The least distance within which some position reaches every other."""
        return cast("int | None", self._metrics["radius"])

    @property
    def mean_distance(self) -> float | None:
        """The mean over all ordered pairs, equal ones included."""
        return cast("float | None", self._metrics["mean_distance"])

    @property
    def total_distance(self) -> int | None:
        """The sum over all ordered pairs."""
        total = self._metrics["total_distance"]
        return None if total is None else int(total)

    def edge_list(self) -> list[tuple[tuple[int, ...], tuple[int, ...], int]]:
        """Each edge's positions and cost, as NetworkX's `add_weighted_edges_from` takes them."""
        positions, edges = self._graph.lists()
        names = [tuple(position) for position in positions]
        return [(names[source], names[target], cost) for source, target, cost in edges]

    def svg(self) -> str:
        """A picture."""
        return self._graph.drawing(True, self._solver)

    def dot(self) -> str:
        """The same for Graphviz."""
        return self._graph.drawing(False, self._solver)

    def __repr__(self) -> str:
        return f"<Graph: {self.positions} positions, {self.edges} edges>"

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except PegwiseError:
            return None


def solutions(
    start: Written | None = None, goal: Written | None = None, **options: Unpack[PuzzleOptions]
) -> Iterator[list[Move]]:
    """Every shortest solution, sorted by its moves. Each is found as it is taken."""
    check("solutions", options, PuzzleOptions.__optional_keys__)
    found = _native.Solutions(engine(options), pose(start, goal, options).puzzle())
    return ([Move(*move) for move in moves] for moves in found)
