"""A puzzle that is played a move at a time."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError
from ._options import Array, NamingOptions, Written, check, engine, pose
from ._pieces import Move, Position

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What came of a turn. It is true if nothing was refused."""

    legal: bool
    reason: str | None
    """Why it was refused: one of a verdict's reasons, or "unreadable"."""
    message: str
    """A sentence fit to show a person or a model."""
    move: Move | None
    """The last move, if nothing was refused."""
    moves: list[Move] = field(default_factory=list)
    """Those that were made. In a turn of several, they are the ones before any illegal move."""

    def __bool__(self) -> bool:
        return self.legal


class Game:
    """A puzzle in play, under any rules and costs. It prints as the board, and pickles.

    >>> game = Game(disks=2)
    >>> game.play("A -> B").message
    'Moved disk 1 from peg 1 to peg 2.'
    >>> game.play((1, 2)).reason
    'larger_on_smaller'
    >>> game.remaining()
    2
    """

    def __init__(
        self,
        start: Written | None = None,
        goal: Written | None = None,
        *,
        moves_per_turn: int = 1,
        **options: Unpack[NamingOptions],
    ) -> None:
        check("Game", options, NamingOptions.__optional_keys__)
        if moves_per_turn < 1:
            raise InputError("moves_per_turn must be a whole number, 1 or more")
        posed = copy.deepcopy(pose(start, goal, options))
        limits = {key: options.get(key) for key in ("threads", "memory", "time_limit")}
        self.__setstate__(
            {**posed._asdict(), "limits": limits, "moves": [], "moves_per_turn": moves_per_turn}
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**self._state, "moves": self._game.moves()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._state = {**state, "moves": []}
        self._game = _native.Game(
            engine(state["limits"]),
            state["fields"],
            state["problem"],
            state.get("moves_per_turn", 1),
        )
        first = 0 if state["fields"].get("zero_based") else 1
        for _, source, target in state["moves"]:
            self._game.play_between(source - first, target - first)

    def __str__(self) -> str:
        return self._game.board()

    def __repr__(self) -> str:
        return f"<Game: {self._game.rest().describe()}>"

    def _repr_svg_(self) -> str | None:
        return self._game.rest().svg()

    @property
    def position(self) -> Position:
        """Where the disks are now."""
        return Position._start_of(self._game.rest())

    @property
    def legal_moves(self) -> list[Move]:
        """The moves that can be made now, sorted."""
        return [Move(*move) for move in self._game.legal_moves()]

    @property
    def solved(self) -> bool:
        """Whether the disks are at the goal. Play may still go on."""
        return self._game.is_solved()

    @property
    def moves(self) -> list[Move]:
        """The moves so far, less those that were undone."""
        return [Move(*move) for move in self._game.moves()]

    @property
    def cost(self) -> int:
        """What those moves cost."""
        return self._game.cost()

    def remaining(self) -> int | None:
        """The proved distance to the goal, or None if that cannot be reached."""
        return self._game.remaining()

    def play(self, move: str | Sequence[Any] | Mapping[str, Any] | Array) -> Outcome:
        """Makes a move if it is legal: a `Move`, a pair of pegs, or a text that makes one move.

        The text may be a model's whole turn, with its thinking and its remarks. With
        `moves_per_turn` it may be several moves, or a list of them, which are made up to the first
        illegal one.
        """
        played, reason, message = self._game.play(move)
        moves, legal = [Move(*made) for made in played], reason is None
        last = moves[-1] if legal else None
        return Outcome(legal=legal, reason=reason, message=message, move=last, moves=moves)

    def undo(self) -> Move | None:
        """Takes back the last move, if there is one, and refunds its cost."""
        last = self._game.undo()
        return None if last is None else Move(*last)

    def reset(self) -> None:
        """Takes back every move."""
        self._game.restart()
