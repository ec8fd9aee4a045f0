"""Episodes on many boards at once, which both Gymnasium environments are thin layers over."""

from __future__ import annotations

import itertools
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._attempts import generate
from ._errors import InputError
from ._frames import frame
from ._game import Game
from ._options import Options, Written, check, engine, pose
from ._oracle import Oracle

Start: TypeAlias = Literal["tower", "random"]
Reward: TypeAlias = Literal["sparse", "shaped"]
Flags: TypeAlias = NDArray[np.bool_]

_KNOWN = Options.__optional_keys__ - {"zero_based", "largest_first"}
# With more positions, those at an exact distance are drawn one by one, and not listed.
_MOST_LISTED = 1 << 24
_MOST_DRAWS = 1000


class Episodes:
    """Boards with one goal. Pegs and disks are indices from 0, and the smallest disk is first."""

    def __init__(
        self,
        count: int,
        *,
        disks: int = 3,
        goal: Written | None = None,
        start: Start | None = None,
        distance: int | None = None,
        reward: Reward = "sparse",
        illegal_reward: float = 0.0,
        **options: Any,
    ) -> None:
        check("Hanoi-v0", options, _KNOWN)
        if start not in (None, "tower", "random"):
            raise InputError(f"start is 'tower' or 'random', not {start!r}")
        if reward not in ("sparse", "shaped"):
            raise InputError(f"reward is 'sparse' or 'shaped', not {reward!r}")
        if distance is not None and (start == "tower" or distance < 1):
            raise InputError("distance draws starts 1 or more from the goal; leave out start")
        self._goal, self._options = goal, {**options, "zero_based": True}
        puzzle = pose(None, goal, {**self._options, "disks": disks}).puzzle()
        self.disks, self.pegs = len(puzzle.fields()["from"]), int(puzzle.fields()["pegs"])
        if self.disks == 0:
            raise InputError("an environment needs at least one disk")
        self.pairs = list(itertools.permutations(range(self.pegs), 2))
        self._is_random, self._distance = start == "random", distance
        self._is_shaped, self._illegal_reward = reward == "shaped", illegal_reward
        self._boards = _native.Boards(engine(options), puzzle, count)
        self._count = count
        self._ranks = self._ranks_at(distance)
        self._look()

    def start(self, boards: NDArray[np.intp], rng: np.random.Generator) -> None:
        """Begins an episode on these boards, at neither the goal nor a dead end."""
        for _ in range(_MOST_DRAWS if self._is_random else 1):
            self._boards.place(boards.tolist(), self._draw(len(boards), rng).tobytes())
            self._look()
            boards = boards[self.remaining[boards] <= 0]
            if not len(boards):
                return
        raise InputError("no start was found that is away from the goal and can reach it")

    def step(self, actions: NDArray[Any]) -> tuple[NDArray[np.float64], Flags]:
        """The reward for each board's action, and whether that was legal."""
        if actions.dtype.kind not in "iu" or actions.shape != (self._count,):
            raise InputError(
                f"give {self._count} whole numbers, not {actions.dtype}{actions.shape}"
            )
        if actions.min() < 0 or actions.max() >= len(self.pairs):
            raise InputError(f"an action is a number from 0 to {len(self.pairs) - 1}")
        before = self.remaining
        legal = np.frombuffer(self._boards.step(actions.astype(np.uint16).tobytes()), np.bool_)
        self._look()
        after = self.remaining
        gains = np.where(after < 0, -before, before - after) if self._is_shaped else after == 0
        return np.where(legal, gains, np.float64(self._illegal_reward)), legal

    def positions(self) -> NDArray[np.int64]:
        """A row for each board, which the caller may change."""
        return self._pegs.astype(np.int64)

    def render(self, board: int, mode: str) -> str | NDArray[np.uint8]:
        position = self._pegs[board].tolist()
        if mode == "rgb_array":
            return frame(position, self.pegs)
        return str(Game(position, "any", pegs=self.pegs, zero_based=True))

    def _look(self) -> None:
        pegs, remaining, masks = self._boards.view()
        self._pegs = np.frombuffer(pegs, np.uint8).reshape(self._count, -1)
        self.remaining = np.frombuffer(remaining, np.int64)
        self.masks = np.frombuffer(masks, np.int8).reshape(self._count, -1)

    def _draw(self, count: int, rng: np.random.Generator) -> NDArray[np.uint8]:
        if self._ranks is not None:
            return self._unrank(rng.choice(self._ranks, count))
        if self._distance is not None:
            seeds = rng.integers(1 << 63, size=count).tolist()
            options = {"distance": self._distance, **self._options}
            rows = [generate(self.disks, self._goal, seed=seed, **options)[0] for seed in seeds]
            return np.array([row["from"] for row in rows], np.uint8)
        if self._is_random:
            return rng.integers(self.pegs, size=(count, self.disks), dtype=np.uint8)
        return np.zeros((count, self.disks), np.uint8)

    def _ranks_at(self, distance: int | None) -> NDArray[np.int64] | None:
        """The positions at this distance, each read as a number, if all can be looked at."""
        if distance is None or (total := self.pegs**self.disks) > _MOST_LISTED:
            return None
        oracle = Oracle(self._goal, disks=self.disks, **self._options)
        batches = np.array_split(np.arange(total), 1 + (total >> 20))
        distances = np.concatenate([oracle.distances(self._unrank(ranks)) for ranks in batches])
        ranks = np.flatnonzero(distances == distance)
        if not len(ranks):
            raise InputError(f"no position is at {distance}; the farthest is at {distances.max()}")
        return ranks.astype(np.int64)

    def _unrank(self, ranks: NDArray[np.int64]) -> NDArray[np.uint8]:
        return (ranks[:, None] // self.pegs ** np.arange(self.disks) % self.pegs).astype(np.uint8)
