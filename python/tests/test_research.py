import pickle

import pegwise
import pytest


def test_prove_settles_a_presumed_count():
    assert pegwise.solve(20, pegs=5).proof == "optimal"
    assert pegwise.solve(16, pegs=6).proof == "presumed"
    moves = list(pegwise.solve(16, pegs=6))
    assert pegwise.verify(moves, disks=16, pegs=6).optimal is None
    assert pegwise.verify(moves, disks=16, pegs=6, prove=True).optimal
    assert pegwise.grade([{"response": moves}], disks=16, pegs=6, prove=True)[0]["optimal"]
    assert pegwise.generate(5, pegs=5, prove=True)[0]["proof"] == "optimal"
    assert pegwise.hint(20, pegs=5, prove=True).proof == "optimal"
    with pytest.raises(pegwise.OutOfMemoryError) as stopped:
        pegwise.distance(30, pegs=5, prove=True, memory="4MiB")
    assert 111 < stopped.value.lower_bound < stopped.value.upper_bound == 271
    with pytest.raises(pegwise.InputError, match="approximate"):
        pegwise.distance(20, pegs=5, prove=True, approximate=True)


def test_count():
    assert [pegwise.count(disks, pegs=4) for disks in range(1, 7)] == [1, 2, 2, 22, 40, 18]
    assert pegwise.count(2, pegs=2) == 0


def test_census():
    counted = pegwise.census(2, pegs=4)
    assert (counted.layers, counted.positions, counted.eccentricity) == ([1, 3, 6, 6], 16, 3)
    assert pegwise.census(10, pegs=4, eccentricity=True) == pegwise.Census(eccentricity=49)

    start = [0, 3, 0, 2, 1]
    found = pegwise.census(start, pegs=4, zero_based=True, farthest=3)
    assert 1 <= len(found.farthest) <= 3
    for position in found.farthest:
        assert pegwise.distance(start, position, zero_based=True) == found.eccentricity
    with pytest.raises(pegwise.InputError, match="farthest"):
        pegwise.census(3, farthest=-1)


def test_compare():
    bfs, overlay, auto = pegwise.compare(4, methods="bfs,overlay,auto")
    assert (bfs["method"], bfs["distance"], auto["chosen"]) == ("bfs", 15, "closed-form")
    assert bfs["expanded"] == pegwise.distance(4, method="bfs", stats=True).stats.expanded
    assert overlay["status"] == "invalid"
    assert len(pegwise.compare(2, pegs=4)) == 9
    with pytest.raises(pegwise.InputError, match="choose from"):
        pegwise.compare(3, methods=["fastest"])


@pytest.mark.parametrize("ask", [pegwise.distance, pegwise.solve, pegwise.hint, pegwise.count])
def test_stats_are_of_one_call_and_survive_a_pickle(ask):
    first, again = (ask(4, pegs=4, method="bfs", stats=True) for _ in range(2))
    assert 0 < first.stats.expanded == again.stats.expanded
    assert pickle.loads(pickle.dumps(first)).stats == first.stats
    assert getattr(ask(4, pegs=4), "stats", None) is None


def test_patterns_change_the_work_and_not_the_answer():
    strong, weak = (
        pegwise.distance(8, pegs=4, method="astar", patterns=sizes, stats=True)
        for sizes in ([7, 1], "4,4")
    )
    assert strong == weak == 33
    assert strong.stats.expanded < weak.stats.expanded
    with pytest.raises(pegwise.InputError, match="patterns"):
        pegwise.distance(8, pegs=4, method="astar", patterns=[9, -1])
