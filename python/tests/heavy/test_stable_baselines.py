import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy as evaluate_masked
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy

ID = "pegwise.envs:Hanoi-v0"


@pytest.mark.filterwarnings("error")
def test_it_makes_checks_and_renders_the_environment():
    envs = make_vec_env(ID, 4)
    check_env(envs.envs[0].unwrapped, skip_render_check=False)
    envs.reset()
    height, width, _ = envs.get_images()[0].shape
    assert envs.render().shape == (2 * height, 2 * width, 3)


def test_a_model_can_be_given_the_name_alone():
    assert PPO("MlpPolicy", ID, n_steps=64, device="cpu").learn(64).num_timesteps == 64


def test_evaluating_a_policy_that_loops_returns():
    class Stubborn:
        calls = 0

        def predict(self, observations, **options):
            self.calls += 1
            assert self.calls <= 10_000
            return np.zeros(len(observations), int), None

    episodes = evaluate_policy(Stubborn(), make_vec_env(ID), 1, return_episode_rewards=True)
    assert episodes == ([0], [10_000])


def test_a_masked_learner_finds_the_shortest_solution():
    envs = make_vec_env(ID, 4, seed=0, env_kwargs={"disks": 2, "reward": "shaped"})
    model = MaskablePPO("MlpPolicy", envs, n_steps=128, gamma=0.8, seed=0, device="cpu").learn(4096)
    assert evaluate_masked(model, envs, 1, return_episode_rewards=True)[1] == [3]
