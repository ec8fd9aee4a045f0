import csv
import math
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import inspect_ai
import pegwise
import pytest
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model

GUIDE = Path(__file__).parents[2] / "docs" / "evaluating.md"
# Inspect's mock model counts tokens with a vocabulary that it would download.
OFFLINE_TIKTOKEN = """
class get_encoding:
    def __init__(self, name): ...
    def encode(self, text, **options): return text.split()
"""


@pytest.fixture(autouse=True)
def inspect_keeps_to_its_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("INSPECT_DISPLAY", "none")
    monkeypatch.setenv("INSPECT_EVAL_CTL_SERVER", "false")


def test_the_guide_works_as_written(tmp_path, command, monkeypatch):
    (tmp_path / "offline").mkdir()
    (tmp_path / "offline" / "tiktoken.py").write_text(OFFLINE_TIKTOKEN)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "offline"), prepend=os.pathsep)
    monkeypatch.setenv("PATH", str(command.parent), prepend=os.pathsep)
    runners = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}
    for language, code in re.findall(r"```(\w+)\n(.*?)```", GUIDE.read_text(), re.DOTALL):
        subprocess.run([*runners[language], code], cwd=tmp_path, check=True)

    summary = list(csv.DictReader((tmp_path / "summary.csv").read_text().splitlines()))
    rates = {(row["meta.model"], row["disks"]): float(row["optimal_rate"]) for row in summary}
    assert len(rates) == 18 and {row["doubtful"] for row in summary} == {"0"}
    assert rates["small", "4"] == 1 and rates["small", "8"] < rates["large", "8"]
    assert "large" in "".join(ElementTree.parse(tmp_path / "accuracy.svg").getroot().itertext())
    logs = [read_eval_log(log) for log in (tmp_path / "logs").glob("*.eval")]
    assert sorted((log.status, len(log.samples)) for log in logs) == [
        ("success", 2),
        ("success", 6),
    ]


def evaluate(replies, folder, limits=None, **options):
    """A reply is a text, or a text and why it stopped."""
    replies = [(reply, "stop") if isinstance(reply, str) else reply for reply in replies]
    outputs = [ModelOutput.from_content("mockllm", *reply) for reply in replies]
    for output in outputs:
        output.usage = ModelUsage()
    model = get_model("mockllm/model", custom_outputs=outputs)
    settings = {"log_dir": str(folder), "max_samples": 1, "ctl_server": False, **(limits or {})}
    [log] = inspect_ai.eval("pegwise/hanoi", model, task_args=options, **settings)
    assert log.status == "success", log.error
    return log


def test_one_turn_is_scored_by_its_verdict(tmp_path):
    first, _ = pegwise.generate("3..4", pegs=4, min_distance=1)
    moves = "\n".join(map(str, pegwise.solve(first["from"], 4, pegs=4)))
    log = evaluate([moves, "No idea"], tmp_path, disks="3..4", pegs=4, count=1)
    [solved] = [score for score in log.results.scores if score.name == "solved"]
    rates = {name: metric.value for name, metric in solved.metrics.items()}
    assert (rates["mean"], rates["grouped_3_disks"], rates["grouped_4_disks"]) == (0.5, 1, 0)


def test_move_by_move_follows_the_rules_and_refuses_illegal_moves(tmp_path):
    options = {"disks": 1, "rules": "line", "count": 1, "min_distance": 2, "move_by_move": True}
    replies = ["A -> C", "Let me think.", "Move disk 1 from peg 1 to peg 2", "B -> C"]
    [sample] = evaluate(replies, tmp_path, **options).samples
    assert sample.scores["verdict"].value == {
        "solved": 1,
        "optimal": 1,
        "doubtful": 0,
        "cut_off": 0,
        "refused": 2,
    }
    assert "no move from peg 1 to peg 3" in sample.messages[2].text
    [sample] = evaluate(replies, tmp_path, patience=1, **options).samples
    assert sample.scores["verdict"].value["solved"] == 0


def means(log):
    return {score.name: score.metrics["mean"].value for score in log.results.scores}


@pytest.mark.parametrize("reason", ["max_tokens", "model_length", "content_filter"])
def test_an_answer_that_is_cut_off_is_no_mistake(tmp_path, reason):
    replies = [("First I move", reason), "No idea", "B -> C", ("B -> C\nThis is because", reason)]
    options = {"disks": 1, "rules": "2>3", "count": 1}
    log = evaluate(replies, tmp_path, {"epochs": 4}, **options)
    assert (means(log)["solved"], means(log)["cut_off"]) == (pytest.approx(2 / 3), 0.25)


@pytest.mark.parametrize(
    ("second", "limits"), [(("B -> A, or rather", "max_tokens"), {}), ("", {"message_limit": 3})]
)
def test_a_game_that_is_cut_off_is_no_mistake(tmp_path, second, limits):
    options = {"disks": 1, "rules": "line", "count": 1, "min_distance": 2, "move_by_move": True}
    log = evaluate(["A -> B", second], tmp_path, limits, **options)
    assert math.isnan(means(log)["solved"]) and means(log)["cut_off"] == 1
    assert log.samples[0].scores["verdict"].metadata["length"] == 1


def test_a_fixed_start_is_played_several_moves_a_turn(tmp_path):
    replies = ["A -> B\nA -> B\nB -> C", "A -> C\nB -> C"]
    options = {"disks": 2, "start": 1, "goal": "other", "moves_per_turn": 3}
    [sample] = evaluate(replies, tmp_path, **options).samples
    scores = sample.scores["verdict"].value
    assert (scores["optimal"], scores["refused"]) == (1, 1)
    assert "up to 3 moves" in sample.messages[0].text and "but peg 1" in sample.messages[0].text


def test_the_base_package_needs_no_extra():
    script = "import pegwise, sys; assert not {'inspect_ai', 'anyio', 'trl'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
