import json
import sys

import pegwise
import pytest


@pytest.mark.parametrize("question", ["distance", "solve", "hint", "count", "position"])
def test_a_batch_has_the_commands_rows(question, hanoi_rows, tmp_path):
    rows = [{"id": 1, "disks": 3, "model": "x"}, {"from": [1, 4], "to": 2}, {"dsks": 2}]
    after = {"after": 1} if question == "position" else {}
    expected = hanoi_rows(
        f"{question} --batch - --pegs 4 --method bfs" + " --after 1" * len(after),
        json.dumps(rows, indent=0),
    )
    path = tmp_path / "rows.json"
    path.write_text(json.dumps(rows, indent=0))
    assert pegwise.batch(question, path, pegs=4, method="bfs", **after) == expected
    with pytest.warns(match="'model'"):
        assert pegwise.batch(question, rows, pegs=4, method="bfs", **after) == [
            *expected[:2],
            {**expected[2], "line": 3},
        ]


def test_a_batch_takes_sizes_and_keeps_large_counts_whole():
    assert [row["distance"] for row in pegwise.batch("distance", range(63, 65), 2, 1)] == [
        2**63 - 1,
        2**64 - 1,
    ]
    [compared] = pegwise.batch("compare", 2, methods=["bfs"])
    assert compared["methods"][0]["distance"] == 3
    for question, options in ("position", {}), ("distance", {"limit": 1}), ("census", {}):
        with pytest.raises(pegwise.InputError):
            pegwise.batch(question, 2, **options)


def test_replies_are_rows_and_answers_join_their_puzzles(tmp_path):
    puzzles = pegwise.generate("3..4", "random", start=1, distance=range(3, 6), count=2)
    assert all(set(row["from"]) == {1} and 3 <= row["distance"] <= 5 for row in puzzles)
    solved = pegwise.batch("solve", puzzles)
    assert [row["optimal"] for row in pegwise.grade(solved)] == [True] * 4
    assert len(pegwise.grade(solved, each=True)) == sum(row["distance"] for row in puzzles)

    answers = [{"id": str(row["id"]), "response": row["moves"]} for row in solved]
    answers.append({"id": "9", "response": ""})
    paths = [tmp_path / "a.json", tmp_path / "b.json"]
    paths[0].write_text(json.dumps(answers[:2]))
    paths[1].write_text(json.dumps(answers[2:]))
    for given in answers, paths:
        graded = pegwise.grade(given, puzzles=puzzles)
        assert [row.get("optimal", row["status"]) for row in graded] == [True] * 4 + ["invalid"]
    assert graded[-1]["file"] == str(paths[1])


def test_a_program_is_checked():
    program = [sys.executable, "-c", "print(2 ** int(input()) - 1)"]
    assert pegwise.check_program(program, "1..3")["passed"]
    failed = pegwise.check_program(program, "1..4", pegs=4)
    assert (failed["passed"], failed["input"]) == (False, "3\n")
    with pytest.raises(pegwise.InputError, match="cannot run"):
        pegwise.check_program(["no such program"], 1)


def test_a_still_and_a_text_are_the_commands(hanoi):
    assert (
        pegwise.still([1, 2], 3, pegs=3)
        == hanoi("render --still --from 1,2 --to 3 --pegs 3").stdout
    )
    assert pegwise.still(2) == hanoi("render 2 --still").stdout
    assert pegwise.solve(3).text() == hanoi("solve 3").stdout
