"""Arrow and `datasets` refuse a file in which a field has two types."""

import json

import datasets
import pegwise
import pyarrow.json
import pytest

ROWS = [
    {"disks": 2, "to": 3, "response": "1 2\n1 3\n2 3"},
    {"pegs": 3, "from": [1, 2], "to": [2, 1], "response": "1 2\n2 3\n2 3"},
    {"pegs": 3, "from": [1, 2], "to": "any", "rules": "line", "response": "1 2\n3 1"},
    {"disks": 2, "rules": "1>2", "costs": "0 1 2; 1 0 1; 1 1 0", "response": None},
    {"disks": "many"},
]
ATTEMPTS = "\n".join(map(json.dumps, ROWS))


@pytest.mark.parametrize(
    ("line", "stdin"),
    [
        ("generate 1..3 --to random --count 8", ""),
        ("generate 50..58 --count 3", ""),
        ("generate 32..36 --rules line --count 3", ""),
        ("distance --batch -", ATTEMPTS),
        ("grade -", ATTEMPTS),
        ("grade - --candidates", ATTEMPTS),
        ("grade - --each", ATTEMPTS),
        ("verify 2 --each --format json", "1 2\n1 2"),
        ("play 2 --format json", "1 2\n1 2\nundo\nwhat"),
    ],
)
def test_every_output_loads(hanoi, tmp_path, line, stdin):
    path = tmp_path / "rows.jsonl"
    path.write_text(hanoi(line, stdin).stdout)
    rows = len(path.read_text().splitlines())
    assert rows > 2
    assert pyarrow.json.read_json(path).num_rows == rows
    assert len(datasets.Dataset.from_json(str(path), cache_dir=str(tmp_path))) == rows


def test_a_data_set_of_random_goals_is_rewarded():
    puzzles = datasets.Dataset.from_list(pegwise.generate("1..3", "random", count=8))
    answers = [pegwise.solve(row["from"], row["to"], pegs=3) for row in puzzles]
    completions = ["\n".join(map(str, moves)) for moves in answers]
    assert pegwise.reward(completions, **puzzles.to_dict()) == [1.0] * 24
