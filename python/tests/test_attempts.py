import dataclasses
import json

import numpy as np
import pegwise
import pytest

MOVES = [(1, 1, 2), (2, 1, 3), (1, 2, 3)]


@pytest.mark.parametrize("text", ["1 2\n1 3\n2 3", "A -> B\nA -> B", "moves = [[1,1,3], [", ""])
def test_a_verdict_has_the_commands_fields(hanoi_rows, text):
    rows = hanoi_rows("verify 2 --each", text)
    [verdict] = hanoi_rows("verify 2 --format json", text)
    assert dataclasses.asdict(pegwise.verify(text, 2, each=True)) == {**verdict, "each": rows}


def test_moves_need_not_be_text(tmp_path):
    path = tmp_path / "answer.txt"
    path.write_text("1 2\r\n1 3\r\n2 3\r\n", encoding="utf-16")
    lines = [str(pegwise.Move(*move)) for move in MOVES]
    pairs = [move[1:] for move in MOVES]
    for attempt in MOVES, np.array(MOVES), pegwise.solve(2), iter(MOVES), lines, pairs, path:
        assert pegwise.verify(attempt, 2).optimal, attempt
    assert not pegwise.verify(None, 2)


def test_a_log_is_a_list_of_positions():
    solution = pegwise.solve(3)
    log = [solution.position_after(moves) for moves in range(8)]
    assert pegwise.verify(log, 3, states=True).optimal
    assert pegwise.verify([list(position) for position in log], 3, states=True).optimal


def test_grading_is_the_commands(hanoi_rows):
    rows = [
        {"id": "a", "disks": 2, "response": "1 2\n1 3\n2 3", "meta": {"distance": "far"}},
        {"id": 2, "from": [1, 4, 1], "to": 1, "pegs": None, "response": None},
        {"disks": 2, "num_pegs": 4, "response": ""},
        {"disks": 2},
    ]
    graded = pegwise.grade(iter(rows), pegs=4)
    assert graded == hanoi_rows("grade - --pegs 4", "\n".join(map(json.dumps, rows)))
    assert [row["status"] for row in graded] == ["answered", "answered", "invalid", "invalid"]


def test_a_row_may_come_from_a_data_frame():
    meta = object()
    row = {"disks": 2.0, "pegs": float("nan"), "response": "1 2", "meta": meta}
    bad, good = pegwise.grade([{"from": meta}, row], pegs=4)
    assert (bad["status"], bad["line"]) == ("invalid", 1)
    assert (good["puzzle"]["pegs"], good["remaining"], good["meta"]) == (4, 2, meta)
    with pytest.raises(TypeError, match="dicts"):
        pegwise.grade(row)


def test_generated_rows_are_the_commands_and_can_be_graded(hanoi_rows):
    rows = pegwise.generate(4, "random", pegs=4, count=5, seed=3, distance=6)
    assert rows == hanoi_rows("generate 4 --to random --pegs 4 --count 5 --seed 3 --distance 6")
    for row in rows:
        row["response"] = list(pegwise.solve(row["from"], row["to"], pegs=4))
    assert [row["optimal"] for row in pegwise.grade(rows)] == [True] * 5


@pytest.mark.parametrize("options", [{"count": -1}, {"count": 99}, {"seed": 2**64}, {"seed": 0.5}])
def test_an_impossible_draw_is_refused(options):
    with pytest.raises(pegwise.InputError):
        pegwise.generate(2, **options)


def test_a_log_is_graded_from_its_file(tmp_path, hanoi_rows):
    path = tmp_path / "log.csv"
    path.write_text("who,current,end,step,trialtime\nann,12,13,0,0\nann,13,13,1,1500\n")
    [trial] = pegwise.grade(path, trial="who")
    assert (trial["who"], trial["optimal"], trial["total_seconds"]) == ("ann", True, 1.5)
    assert [trial] == hanoi_rows(f"grade {path} --trial who")
    assert pegwise.verify(path, states=True, each=True).each[0]["trialtime"] == 1500
    path.write_text('{"disks": 60, "response": "1 2"}')
    assert pegwise.grade(path, candidates=True)[0]["candidates"][0]["distance"] == 2**60 - 1


def test_a_range_with_prompts_is_the_commands(hanoi_rows):
    rows = pegwise.generate(range(3, 6), count=2, min_distance=4, prompt=True)
    assert rows == hanoi_rows("generate 3..5 --count 2 --min-distance 4 --prompt")
    assert pegwise.generate(np.array(2), prompt="{disks}: {start}")[0]["prompt"][:6] == "2: Peg"


def test_the_reward_takes_what_a_trainer_passes():
    [row] = pegwise.generate(1, distance=1, costs="0 1 1; 3 0 1; 1 1 0", prompt=True)
    peg = row["from"][0]
    best, longer = f"{peg} 3", f"{peg} 3\n3 1\n1 3"
    chat = [{"role": "assistant", "content": longer}, {"role": "tool", "content": "1 2"}]
    parts = [{"role": "assistant", "content": [{"type": "text", "text": best}]}]
    columns = {name: [value] * 4 for name, value in row.items() if name != "prompt"}
    others = {"prompts": [row["prompt"]] * 4, "completion_ids": [[1]] * 4, "trainer_state": None}
    rewards = pegwise.reward(completions=[best, chat, parts, "No idea"], **columns, **others)
    assert rewards == [1, 1 / 3, 1, 0]
    with pytest.raises(pegwise.InputError, match="no puzzle"):
        pegwise.reward(["1 3"])


def test_names_and_skipping_are_options():
    names = {"peg_names": ["red", "green", "blue"], "disk_names": "coin"}
    text = "Move the coin from green to blue\nMove the coin from red to blue"
    assert pegwise.verify(text, 1, **names).error == {"move": 1, "reason": "empty_peg"}
    [graded] = pegwise.grade([{"response": text, **names}], 1, skip_illegal=True)
    assert (graded["optimal"], graded["violations"], graded["doubtful"]) == (True, 1, False)
    assert pegwise.verify([{"from": "A", "to": "C"}], 1).optimal


def test_a_log_takes_its_unit_and_order_and_lists_rows_that_are_passed_over(tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("user,step,state,goal,rt\na,0,11,21,\na,1,21,21,90\nSaved on Monday\n")
    with pytest.warns(UserWarning, match="line 4 holds no play"):
        [row] = pegwise.grade(log, time_unit="s", smallest_first=True)
    assert (row["solved"], row["total_seconds"]) == (True, 90)
    assert pegwise.verify("11\n21\n23\n33", disks=2, states=True, smallest_first=True).optimal
