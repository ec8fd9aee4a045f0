import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pegwise
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

ID = "pegwise.envs:Hanoi-v0"
COSTS = [[0, 2, 5], [1, 0, 3], [4, 1, 0]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options", [{}, {"start": "random", "reward": "shaped"}, {"distance": 4, "rules": "line"}]
)
def test_it_passes_gymnasiums_checks(options):
    check_env(gymnasium.make(ID, disks=5, pegs=4, render_mode="ansi", **options).unwrapped)


# The last two have too many positions or actions for a table.
@pytest.mark.parametrize(
    "puzzle",
    [
        {"disks": 3, "pegs": 4},
        {"disks": 2, "rules": "cycle", "costs": COSTS},
        {"disks": 1, "rules": "0>1,0>2"},
        {"disks": 30},
        {"disks": 2, "pegs": 7},
    ],
)
def test_each_board_steps_as_a_game_does(puzzle):
    options = {"start": "random", "reward": "shaped", "illegal_reward": -0.5}
    envs = gymnasium.make_vec(ID, 6, max_episode_steps=9, **options, **puzzle)
    assert type(envs).__name__ == "HanoiVectorEnv"
    envs.action_space.seed(1)
    positions, info = envs.reset(seed=1)
    pegs = puzzle.get("pegs", 3)
    posing = {**puzzle, "pegs": pegs}
    games, steps = [None] * 6, [0] * 6
    for _ in range(40):
        fresh = [game is None for game in games]
        for at in np.flatnonzero(fresh):
            games[at] = pegwise.Game(positions[at], pegs - 1, zero_based=True, **posing)
            assert games[at].remaining() == info["remaining"][at] > 0
            steps[at] = 0
        actions = envs.action_space.sample()
        positions, rewards, terminated, truncated, info = envs.step(actions)
        for at, game in enumerate(games):
            if game is False:
                assert (rewards[at], terminated[at], truncated[at]) == (0, False, False)
                games[at] = None
                continue
            before, outcome = game.remaining(), game.play(envs.pairs[actions[at]])
            after, steps[at] = game.remaining(), steps[at] + 1
            gain = -before if after is None else before - after
            assert rewards[at] == (gain if outcome.legal else -0.5)
            assert tuple(positions[at]) == game.position
            assert info["remaining"][at] == (-1 if after is None else after)
            legal = {envs.pairs[action] for action in np.flatnonzero(info["action_mask"][at])}
            assert legal == {move[1:] for move in game.legal_moves}
            assert (terminated[at], truncated[at]) == (not after, steps[at] == 9)
            if terminated[at] or truncated[at]:
                games[at] = False


@pytest.mark.parametrize("limit", [7, -1])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_agrees_with_gymnasiums_own(mode, limit):
    options = {
        "disks": 2,
        "reward": "shaped",
        "max_episode_steps": limit,
        "render_mode": "rgb_array",
    }
    reference = {"vectorization_mode": "sync", "vector_kwargs": {"autoreset_mode": mode}}
    ours, theirs = (
        DictInfoToList(gymnasium.make_vec(ID, 5, **options, **more))
        for more in ({"autoreset_mode": mode}, reference)
    )
    np.testing.assert_equal(ours.metadata, theirs.metadata)
    np.testing.assert_equal(ours.reset(), theirs.reset())
    rng, ends = np.random.default_rng(1), 0
    for _ in range(200):
        actions = rng.integers(6, size=5)
        stepped = ours.step(actions)
        np.testing.assert_equal(stepped, theirs.step(actions))
        np.testing.assert_equal(ours.render(), theirs.render())
        ended = stepped[2] | stepped[3]
        ends += ended.sum()
        chosen = (rng.random(5) < 0.02) | (ended & (mode is AutoresetMode.DISABLED))
        if chosen.any():
            both = (envs.reset(options={"reset_mask": chosen}) for envs in (ours, theirs))
            np.testing.assert_equal(*both)
    assert ends > 5


def test_a_wrapper_keeps_its_count_through_the_reset_of_another_board():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(ID, 2, max_episode_steps=2))
    envs.reset()
    envs.step([0, 0])
    envs.reset(options={"reset_mask": np.array([True, False])})
    assert envs.step([0, 0])[-1]["episode"]["l"].tolist() == [0, 2]


def test_a_board_that_is_not_in_an_episode_cannot_be_stepped():
    envs = gymnasium.make_vec(ID, 2, max_episode_steps=1, autoreset_mode="Disabled")
    envs.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    envs.step([0, 0])
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(pegwise.InputError, match="2 booleans"):
        envs.reset(options={"reset_mask": np.array([0, 1])})


@pytest.mark.parametrize(("limit", "truncated"), [(None, [10_000]), (-1, [])])
def test_a_policy_that_loops_is_cut_off_unless_the_limit_is_lifted(limit, truncated):
    env, envs = (make(ID, max_episode_steps=limit) for make in (gymnasium.make, gymnasium.make_vec))
    for stepped, action in (env, 0), (envs, [0]):
        stepped.reset()
        assert [step for step in range(1, 10_001) if stepped.step(action)[3]] == truncated


@pytest.mark.parametrize(("disks", "pegs"), [(1, 3), (3, 4), (40, 3)])
def test_a_frame_shows_each_disk_on_its_peg(disks, pegs):
    env = gymnasium.make(ID, disks=disks, pegs=pegs, render_mode="rgb_array")
    env.reset()
    env.step(env.unwrapped.pairs.index((0, 1)))
    frame = env.render()
    assert frame.dtype == np.uint8 and frame.shape[0] % 2 == frame.shape[1] % 2 == 0
    # Only the disks are not grey.
    widths = [(np.ptp(part, axis=2) > 0).sum(axis=1) for part in np.hsplit(frame, pegs)]
    assert [len(set(rows) - {0}) for rows in widths[:3]] == [disks - 1, 1, 0]
    assert (np.diff(widths[0][widths[0] > 0]) >= 0).all()


def test_a_sparse_reward_comes_at_the_goal():
    env = gymnasium.make(ID, disks=2, render_mode="ansi")
    env.reset()
    assert env.render() == str(pegwise.Game(disks=2, zero_based=True))
    actions = map(env.unwrapped.pairs.index, [(0, 1), (0, 1), (0, 2), (1, 2)])
    results = [env.step(action)[1:3] for action in actions]
    assert results == [(0, False), (0, False), (0, False), (1, True)]


@pytest.mark.parametrize("disks", [3, 20])
def test_starts_are_at_the_distance_asked_for(disks):
    envs = gymnasium.make_vec(ID, 64, disks=disks, distance=5)
    positions, _ = envs.reset(seed=0)
    assert {pegwise.distance(row, 2, pegs=3, zero_based=True) for row in positions} == {5}
    assert len(np.unique(positions, axis=0)) == 4
    assert (envs.reset(seed=0)[0] == positions).all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"distance": 8}, "farthest is at 7"), ({"goal": 0}, "no start"), ({"reward": "x"}, "sparse")],
)
def test_what_cannot_be_played_is_refused(options, cause):
    with pytest.raises(pegwise.InputError, match=cause):
        gymnasium.make(ID, disks=3, **options).reset()


def test_an_action_out_of_range_is_refused():
    env = gymnasium.make(ID).unwrapped
    env.reset()
    with pytest.raises(pegwise.InputError, match="from 0 to 5"):
        env.step(6)


def test_the_guides_programs_run_and_print_what_it_says(tmp_path):
    guide = (Path(__file__).parents[2] / "docs" / "training.md").read_text(encoding="utf-8")
    programs = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert len(programs) == 3
    for program in programs:
        ran = subprocess.run(
            [sys.executable, "-c", program],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
        assert ran.returncode == 0, ran.stderr
        assert ran.stdout.splitlines() == re.findall(r"print\(.*\)  # (.*)", program)
