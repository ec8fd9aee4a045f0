import copy
import json
import pickle
import subprocess
import sys

import pegwise
import pytest


def test_a_game_plays_moves_in_every_form_and_refuses_illegal_ones():
    game = pegwise.Game(disks=3)
    assert game.legal_moves == [(1, 1, 2), (1, 1, 3)]
    for move in [game.legal_moves[1], (1, 2), "<think>hm</think> C to B", {"from": "A", "to": "C"}]:
        assert game.play(move).legal, move
    assert (game.position, game.cost, game.remaining()) == ((2, 2, 3), 4, 3)
    refused = game.play((3, 2))
    assert (bool(refused), refused.reason, refused.move) == (False, "larger_on_smaller", None)
    assert "disk 3 cannot go on the smaller disk 1" in refused.message
    assert game.play("pass").reason == "unreadable"
    for move in pegwise.solve(game.position, 3):
        game.play(move)
    assert game.solved and game.undo() == (1, 1, 3) and not game.solved
    game.reset()
    assert (game.moves, game.undo(), game.position) == ([], None, (1, 1, 1))


def test_a_pickle_keeps_the_rules_costs_names_and_moves():
    costs = [[0, 2, 9], [1, 0, 3], [1, 1, 0]]
    game = pegwise.Game(disks=2, rules="cycle", costs=costs, zero_based=True, peg_names="x,y,z")
    assert game.play("x -> z").reason == "not_allowed"
    assert game.play("x -> y") and game.play((1, 2))
    for twin in pickle.loads(pickle.dumps(game)), copy.copy(game):
        assert (twin.moves, twin.cost, str(twin)) == (game.moves, 5, str(game))
        assert twin.play("x -> y") and twin.undo() and twin.undo() and twin.cost == 2
    assert game.cost == 5


def test_a_dead_end_has_no_distance():
    game = pegwise.Game(disks=1, rules="1>2,1>3")
    assert game.play("1 2") and game.remaining() is None


def test_a_game_takes_no_option_that_it_would_ignore():
    with pytest.raises(TypeError, match="skip_illegal"):
        pegwise.Game(disks=2, skip_illegal=True)


def test_a_verdict_explains_itself_as_the_command_does():
    attempt = "A -> C\nA -> C"
    command = [sys.executable, "-m", "pegwise", "verify", "2", "--quiet"]
    printed = subprocess.run(
        command, input=attempt, capture_output=True, text=True, check=False
    ).stdout
    verdict = pegwise.verify(attempt, disks=2)
    assert "Better: disk 1 from peg 1 to peg 2" in printed
    assert verdict.explain() == pickle.loads(pickle.dumps(verdict)).explain() == printed.rstrip()


def test_the_game_over_pipes_answers_each_line_before_it_reads_the_next():
    command = [sys.executable, "-m", "pegwise", "play", "1", "--format", "json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as game:
        replies = [json.loads(game.stdout.readline())]
        for line in ["2 3", "", "1 2", "undo", json.dumps("Easy.\nA -> C")]:
            print(line, file=game.stdin)
            replies.append(json.loads(game.stdout.readline()))
    fields = "position", "legal", "reason", "solved", "remaining"
    assert [tuple(map(reply.get, fields)) for reply in replies] == [
        ([1], None, None, False, 1),
        ([1], False, "empty_peg", False, 1),
        ([1], False, "unreadable", False, 1),
        ([2], True, None, False, 1),
        ([1], None, None, False, 1),
        ([3], True, None, True, 0),
    ]
    assert game.returncode == 0 and replies[-1]["message"].endswith("The puzzle is solved.")


def test_a_turn_of_several_moves_is_made_up_to_the_first_illegal_one():
    game = pickle.loads(pickle.dumps(pegwise.Game(3, moves_per_turn=3)))
    assert (game.play([(1, 3), (1, 2), (3, 2), (1, 3)]).reason, game.moves) == ("unreadable", [])
    made = game.play("First A -> C.\n\nThat frees disk 2, so next:\n\nA -> B")
    assert (made.legal, made.moves, made.move) == (True, [(1, 1, 3), (2, 1, 2)], (2, 1, 2))
    refused = game.play([(3, 2), (1, 2), (1, 3)])
    assert (refused.reason, refused.move, refused.moves) == ("larger_on_smaller", None, [(1, 3, 2)])
    assert game.play((1, 3)).legal and game.remaining() == 3
