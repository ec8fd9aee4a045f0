"""The fewest moves between any two Tower of Hanoi positions.

>>> import pegwise
>>> pegwise.distance([1, 4, 1], 1, pegs=4)
3
>>> pegwise.verify("A -> B\\nA -> C\\nB -> C", disks=2).optimal
True
"""

from . import _native
from ._attempts import Verdict, generate, grade, reward, verify
from ._errors import (
    BudgetError,
    InputError,
    OutOfMemoryError,
    OutOfTimeError,
    PegwiseError,
    UnprovedWarning,
    UnreachableError,
)
from ._game import Game, Outcome
from ._graph import Graph, solutions
from ._many import batch, check_program, worksheet
from ._oracle import Oracle
from ._pieces import Move, Position
from ._research import Census, census, compare, count
from ._solving import Hint, Solution, distance, hint, solve, still
from ._stats import Measured, Stats

__version__: str = _native.VERSION

__all__ = [
    "BudgetError",
    "Census",
    "Game",
    "Graph",
    "Hint",
    "InputError",
    "Measured",
    "Move",
    "Oracle",
    "OutOfMemoryError",
    "OutOfTimeError",
    "Outcome",
    "PegwiseError",
    "Position",
    "Solution",
    "Stats",
    "UnprovedWarning",
    "UnreachableError",
    "Verdict",
    "batch",
    "census",
    "check_program",
    "compare",
    "count",
    "distance",
    "generate",
    "grade",
    "hint",
    "reward",
    "solutions",
    "solve",
    "still",
    "verify",
    "worksheet",
]

# Pickles name a class by its module, and must outlive the private ones.
for _name in __all__:
    globals()[_name].__module__ = __name__
