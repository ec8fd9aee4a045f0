import doctest
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pegwise
import pytest

PROBLEM = """(define (problem two) (:domain hanoi) (:objects a b c d1 d2)
  (:init (smaller a d1) (smaller a d2) (smaller b d1) (smaller b d2) (smaller c d1) (smaller c d2)
    (smaller d2 d1) (clear d1) (clear b) (clear c) (on d1 d2) (on d2 a))
  (:goal (and (on d1 d2) (on d2 c))))"""


def test_the_manual_and_the_docstring_are_true():
    manual = Path(__file__).parents[2] / "docs/python.md"
    for results in doctest.testfile(str(manual), False), doctest.testmod(pegwise):
        assert results.attempted
        assert not results.failed


@pytest.mark.parametrize(
    "start",
    [
        [1, 4, 1],
        (1.0, 4.0, 1.0),
        "ADA",
        ["A", "D", "A"],
        "3 1 | | | 2",
        [[3, 1], [], [], [2]],
        np.array([1, 4, 1], np.uint8),
        [np.int64(1), np.int8(4), 1],
        pegwise.Position([0, 3, 0], 4, zero_based=True),
    ],
)
def test_every_notation_is_the_same_puzzle(start):
    assert pegwise.distance(start, 1, pegs=4) == 3


def test_options_are_the_flags(hanoi_rows):
    options = {"pegs": 4, "rules": "line", "zero_based": True, "largest_first": True}
    flags = "--from 0,3,1 --to 2 --pegs 4 --rules line --zero-based --largest-first --format json"
    [solved], [hinted] = hanoi_rows(f"solve {flags}"), hanoi_rows(f"hint {flags}")
    solution = pegwise.solve([0, 3, 1], 2, **options)
    assert [list(move) for move in solution] == solved["moves"]
    assert (solution.distance, solution.method) == (solved["distance"], solved["method"])
    assert [list(move) for move in pegwise.hint([0, 3, 1], 2, **options).moves] == hinted["moves"]
    assert pegwise.distance(1, costs=[[0, 1, 9], [1, 0, 1], [1, 1, 0]]) == 2
    assert pegwise.solve(3, method="BFS", threads=1, memory="64MiB", time_limit=60).method == "bfs"


def test_a_problem_is_text_or_a_file(tmp_path):
    path = tmp_path / "problem.pddl"
    path.write_text(PROBLEM, encoding="utf-16")
    assert pegwise.distance(problem=path) == pegwise.distance(problem=PROBLEM) == 3


def test_counts_are_integers_past_the_limit_on_decimals():
    solution = pegwise.solve(20_000)
    assert pegwise.distance(20_000) == solution.distance == solution.length == 2**20_000 - 1
    assert list(solution.moves(skip=2**19_999 - 1, limit=1)) == [(20_000, 1, 3)]
    assert solution.position_after(solution.length) == (3,) * 20_000
    assert pegwise.verify("1 2", 20_000).remaining == 2**20_000 - 2
    assert "20000 bits" in repr(solution)


def test_an_unproved_distance_says_so():
    with pytest.warns(pegwise.UnprovedWarning, match="presumed"):
        assert pegwise.distance(30, pegs=5) == 271
    with pytest.warns(pegwise.UnprovedWarning, match="bounded"):
        pegwise.distance("3142" * 20, 1, pegs=4, approximate=True, time_limit="10ms")
    assert pegwise.solve(30, pegs=5).proof == pegwise.hint(30, pegs=5).proof == "presumed"


def test_a_refusal_names_arguments_and_not_flags():
    with pytest.raises(pegwise.InputError, match=r"give `pegs`\. Try pegs=4$") as refusal:
        pegwise.distance([1, 4, 1], 1)
    assert refusal.value.argument == "pegs"
    with pytest.raises(pegwise.InputError, match=r"^`start`: .* Try zero_based=True$") as refusal:
        pegwise.distance([0, 1], 1, pegs=3)
    assert refusal.value.argument == "start"
    assert "`zero_based`" in pegwise.verify("0 -> 2", disks=1).warnings[0]


def holding_itself():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("args", "options", "words"),
    [
        ((), {}, "no puzzle"),
        ((3, 1), {"pegs": 4}, "disks="),
        ((np.int64(3), 1), {"pegs": 4}, "disks="),
        ((-1,), {}, "whole number"),
        ((1, 3), {"disks": float("nan")}, "whole number"),
        ((10**5000,), {}, "too large"),
        (([1, 2.5], 1), {"pegs": 3}, "2.5"),
        (({1, 2}, 1), {"pegs": 3}, "not set"),
        ((b"12", 1), {"pegs": 3}, "not bytes"),
        (("\ud800", 1), {"pegs": 3}, "not a peg"),
        ((holding_itself(), 1), {}, "nested"),
        ((3,), {"method": "magic"}, "choose from auto"),
        ((3,), {"method": "overlay"}, "does not fit"),
        ((3,), {"threads": 0}, "threads"),
        ((3,), {"memory": "lots"}, "2GiB"),
        ((3,), {"time_limit": -1}, "30s"),
        ((3,), {"problem": PROBLEM}, "leave them out"),
        ((), {"problem": "problem.pddl"}, "Path"),
        ((), {"problem": Path("absent.pddl")}, "cannot read"),
    ],
)
def test_bad_input_is_refused(args, options, words):
    with pytest.raises(pegwise.InputError, match=words):
        pegwise.distance(*args, **options)


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="'peg'"):
        pegwise.distance(3, peg=4)


@pytest.mark.parametrize(
    ("limit", "kind"),
    [({"time_limit": 0}, pegwise.OutOfTimeError), ({"memory": 1000}, pegwise.OutOfMemoryError)],
)
def test_a_limit_gives_bounds_that_survive_a_pickle(limit, kind):
    with pytest.raises(kind) as stopped:
        pegwise.distance("3142" * 6, 1, pegs=4, **limit)
    assert pickle.loads(pickle.dumps(stopped.value)).lower_bound == stopped.value.lower_bound > 0


@pytest.mark.parametrize("question", [pegwise.distance, pegwise.solve])
def test_a_checkpoint_is_read(tmp_path, question):
    path = tmp_path / "search"
    found = question("31423142", 1, pegs=4, checkpoint=path)
    assert getattr(found, "distance", found) == pegwise.distance("31423142", 1, pegs=4)
    path.write_text("some other file")
    with pytest.raises(pegwise.InputError, match="checkpoint"):
        question("31423142", 1, pegs=4, checkpoint=path)


def test_unreachable_is_its_own_error():
    with pytest.raises(pegwise.UnreachableError):
        pegwise.solve(2, pegs=2)


@pytest.mark.parametrize("disks", [5, 70], ids=["listed", "planned"])
def test_a_pickled_solution_goes_on_where_it_was(disks):
    start = [0] * disks
    solution = pegwise.solve(start, 2, pegs=3, zero_based=True)
    start.clear()
    next(solution)
    copy = pickle.loads(pickle.dumps(solution))
    assert (copy.distance, copy.length, copy.proof) == (2**disks - 1, 2**disks - 1, "optimal")
    assert [next(copy) for _ in range(9)] == list(solution.moves(1, 9))
    assert copy.position_after(20) == solution.position_after(20)
    assert copy._repr_svg_() == solution._repr_svg_()
    with pytest.raises(pegwise.InputError, match="past the end"):
        copy.position_after(2**disks)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_results_pickle_under_their_public_names(protocol):
    position = pegwise.Position("300", 4, zero_based=True, largest_first=True)
    results = [position, pegwise.hint(3), pegwise.verify("1 3", 1), pegwise.Move(1, 2, 3)]
    saved = pickle.dumps(results, protocol)
    assert b"pegwise._" not in saved
    assert pickle.loads(saved) == results
    assert pickle.loads(saved)[0].stacks == [[2, 1], [], [], [3]]


def test_pictures_are_the_commands(hanoi):
    assert pegwise.solve(3)._repr_svg_() == hanoi("render 3").stdout
    still = pegwise.solve(3).position_after(3)._repr_svg_()
    assert still == hanoi("render 3 --after 3").stdout
    assert ElementTree.fromstring(still).tag.endswith("svg")
    assert pegwise.solve(13)._repr_svg_() is None
    assert pegwise.Position([1] * 65, 3)._repr_svg_() is None


def test_answers_name_their_method_and_stops_their_reason():
    solution = pegwise.solve("234512345", 1, pegs=5)
    assert solution.method == "guided"
    assert pegwise.hint("2345", 1, pegs=5, method="symmetric").method == "symmetric"
    with pytest.raises(pegwise.OutOfMemoryError) as stopped:
        pegwise.distance("3142" * 25, 1, pegs=4)
    assert stopped.value.reason == "too_many_disks"
    assert stopped.value.upper_bound > stopped.value.lower_bound
