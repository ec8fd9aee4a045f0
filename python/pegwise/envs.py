"""Gymnasium environments, from the extra `pegwise[gym]`.

    gymnasium.make("pegwise.envs:Hanoi-v0", disks=5, pegs=4)
    gymnasium.make_vec("pegwise.envs:Hanoi-v0", num_envs=4096, disks=10, pegs=4, start="random")

An observation is the peg of each disk, from 0, smallest disk first. An action is an index into
`pairs`, the source and target pegs. An illegal action changes nothing.
"""

from __future__ import annotations

from typing import Any, SupportsInt, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._episodes import Episodes, Flags
from ._errors import InputError

__all__ = ["HanoiEnv", "HanoiVectorEnv"]

Pegs: TypeAlias = NDArray[np.int64]
Info: TypeAlias = dict[str, Any]

_RENDER_MODES = ["ansi", "rgb_array"]
_RENDERING = {"render_modes": _RENDER_MODES, "render_fps": 4}
# It ends a policy that loops, and is enough for any shortest solution of 13 disks on three pegs.
_MAX_EPISODE_STEPS = 10_000
_NO_LIMIT = -1


class HanoiEnv(gymnasium.Env[Pegs, SupportsInt]):
    """One board. An episode ends at the goal, or where the rules put the goal out of reach."""

    metadata = _RENDERING

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = _checked(render_mode)
        self._episodes = Episodes(1, **options)
        self.pairs = self._episodes.pairs
        self.observation_space, self.action_space = _spaces(self._episodes)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Pegs, Info]:
        super().reset(seed=seed)
        self._episodes.start(np.arange(1), self.np_random)
        return self._episodes.positions()[0], self._info()

    def step(self, action: SupportsInt) -> tuple[Pegs, float, bool, bool, Info]:
        rewards, legal = self._episodes.step(np.asarray(action).reshape(-1))
        info = {**self._info(), "legal": bool(legal[0])}
        terminated = info["remaining"] <= 0
        return self._episodes.positions()[0], float(rewards[0]), terminated, False, info

    def render(self) -> Any:
        return self._episodes.render(0, self.render_mode) if self.render_mode else None

    def action_masks(self) -> Flags:
        """The legal actions, under the name that maskable learners look for."""
        return np.asarray(self._episodes.masks[0], np.bool_)

    def _info(self) -> Info:
        episodes = self._episodes
        return {"action_mask": episodes.masks[0].copy(), "remaining": int(episodes.remaining[0])}


class HanoiVectorEnv(VectorEnv[Pegs, Any, NDArray[Any]]):
    """Many boards, stepped in one native call, as Gymnasium's `SyncVectorEnv` would step them."""

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        if num_envs < 1:
            raise InputError("num_envs must be 1 or more")
        self.num_envs, self.render_mode = num_envs, _checked(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**_RENDERING, "autoreset_mode": self.autoreset_mode}
        self._episodes = Episodes(num_envs, **options)
        self.pairs = self._episodes.pairs
        self.single_observation_space, self.single_action_space = _spaces(self._episodes)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._most_steps = _step_limit(max_episode_steps)
        self._steps = np.zeros(num_envs, np.int64)
        self._has_begun = np.zeros(num_envs, np.bool_)
        self._has_ended = np.zeros(num_envs, np.bool_)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Pegs, Info]:
        """Resets every board, or those that `options["reset_mask"]` flags."""
        chosen = np.asarray((options or {}).get("reset_mask", self._everywhere()))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise InputError(f"reset_mask is an array of {self.num_envs} booleans")
        super().reset(seed=seed)
        self._begin(chosen)
        return self._episodes.positions(), self._info(chosen)

    def step(self, actions: ArrayLike) -> tuple[Pegs, NDArray[np.float64], Flags, Flags, Info]:
        episodes, mode, was_over = self._episodes, self.autoreset_mode, self._has_ended
        if not self._has_begun.all() or (mode is AutoresetMode.DISABLED and was_over.any()):
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        rewards, legal = episodes.step(np.asarray(actions))
        self._steps += 1
        if was_over.any():
            self._begin(was_over)
            rewards[was_over], legal[was_over] = 0, True
        terminated, truncated = episodes.remaining <= 0, self._steps >= self._most_steps
        self._has_ended = ended = terminated | truncated
        if mode is AutoresetMode.SAME_STEP and ended.any():
            final_obs = np.full(self.num_envs, None, object)
            final_obs[ended] = np.fromiter(episodes.positions()[ended], object)
            final_info = self._info(ended) | _flagged(ended, legal=legal.copy())
            info = _flagged(ended, final_obs=final_obs, final_info=final_info)
            self._begin(ended)
            info |= _flagged(~ended, legal=legal)
        else:
            info = _flagged(~was_over, legal=legal)
        info |= self._info(self._everywhere())
        return episodes.positions(), rewards, terminated, truncated, info

    def render(self) -> Any:
        if mode := self.render_mode:
            return tuple(self._episodes.render(board, mode) for board in range(self.num_envs))
        return None

    def _begin(self, boards: Flags) -> None:
        self._episodes.start(np.flatnonzero(boards), self.np_random)
        self._steps[boards], self._has_begun[boards] = 0, True
        self._has_ended = self._has_ended & ~boards

    def _everywhere(self) -> Flags:
        return np.ones(self.num_envs, np.bool_)

    def _info(self, boards: Flags) -> Info:
        episodes = self._episodes
        return _flagged(boards, action_mask=episodes.masks, remaining=episodes.remaining.copy())


def _flagged(boards: Flags, **info: Any) -> Info:
    """Gymnasium pairs each key with flags for the environments that have it."""
    return info | {f"_{key}": boards.copy() for key in info}


def _step_limit(max_episode_steps: int | None) -> int:
    """Reads it as `gymnasium.make` does."""
    if max_episode_steps is None:
        return _MAX_EPISODE_STEPS
    if max_episode_steps == _NO_LIMIT:
        return np.iinfo(np.int64).max
    if max_episode_steps < 1:
        raise InputError(f"max_episode_steps is 1 or more, or {_NO_LIMIT} for no limit")
    return max_episode_steps


def _spaces(episodes: Episodes) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    observations = spaces.MultiDiscrete([episodes.pegs] * episodes.disks)
    return observations, spaces.Discrete(len(episodes.pairs))


def _checked(render_mode: str | None) -> str | None:
    if render_mode not in (None, *_RENDER_MODES):
        raise InputError(f"render_mode is one of {_RENDER_MODES}, not {render_mode!r}")
    return render_mode


gymnasium.register(
    "Hanoi-v0",
    entry_point=f"{__name__}:HanoiEnv",
    vector_entry_point=f"{__name__}:HanoiVectorEnv",
    max_episode_steps=_MAX_EPISODE_STEPS,
)
