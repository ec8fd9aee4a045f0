"""The task `pegwise/hanoi` for Inspect. It needs the extra `pegwise[inspect]`."""

import math
from pathlib import Path
from typing import Any

from anyio import to_thread
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.solver import generate as one_turn

from ._attempts import generate, grade
from ._game import Game
from ._options import FIELDS, Written
from ._solving import solve

_MOVE_BY_MOVE = """Play this Tower of Hanoi puzzle.

{puzzle}

{rules}

Make %s in each reply, written as: Move disk <disk> from peg <source> to peg <target>
After each, you will see the pegs again."""
# Where the moves and the refusals of a game are kept for the scorer.
_MOVES, _REFUSED = "pegwise:moves", "pegwise:refused"
_CUT_OFF = ("max_tokens", "model_length", "content_filter")


@task
def hanoi(
    disks: int | str | list[int] = "3..7",
    pegs: int = 3,
    goal: Written | None = None,
    rules: Written | None = None,
    costs: Written | None = None,
    count: int | None = None,
    seed: int = 0,
    min_distance: int = 1,
    template: str | None = None,
    move_by_move: bool = False,
    patience: int = 3,
    start: Written | None = None,
    moves_per_turn: int = 1,
) -> Task:
    """Tower of Hanoi puzzles, judged against their exact distances.

    The puzzles are those of `pegwise.generate`, and `template` is the file of a prompt. With
    `move_by_move`, the model gets `patience` turns for each move of a shortest solution.
    `moves_per_turn` makes it such a game too, in which a reply may have that many moves.
    """
    in_turns = move_by_move or moves_per_turn != 1
    turn = "one move" if moves_per_turn == 1 else f"up to {moves_per_turn} moves, one to a line,"
    usual = _MOVE_BY_MOVE % turn if in_turns else True
    rows = generate(
        disks,
        goal,
        start=start,
        pegs=pegs,
        rules=rules,
        costs=costs,
        count=count if count is not None else 10 if start is None or goal == "random" else 1,
        seed=seed,
        min_distance=min_distance,
        prompt=Path(template) if template else usual,
    )
    samples = [
        Sample(id=row.pop("id"), input=row.pop("prompt"), target=str(row["distance"]), metadata=row)
        for row in rows
        if row["distance"] is not None
    ]
    player = play(patience, moves_per_turn) if in_turns else one_turn()
    return Task(samples, solver=player, scorer=verdict())


@solver
def play(patience: int, moves_per_turn: int = 1) -> Solver:
    """Asks for a turn at a time. An illegal or unreadable move is refused, and ends its turn.

    A reply that is cut off ends the game, since half a thought could be read as a move.
    """

    async def take_turns(state: TaskState, generate: Generate) -> TaskState:
        ends = state.metadata["from"], state.metadata["to"]
        options = {name: state.metadata[name] for name in FIELDS if name in state.metadata}
        shortest = await to_thread.run_sync(lambda: solve(*ends, **options).length)
        game, refused = Game(*ends, moves_per_turn=moves_per_turn, **options), 0
        state.store.set(_MOVES, [])
        for _ in range(patience * shortest):
            state = await generate(state)
            if _stop_reason(state) in _CUT_OFF:
                break
            outcome = game.play(state.output.completion)
            refused += not outcome.legal
            # A limit on tokens or time may end the sample at any turn.
            state.store.set(_MOVES, [list(move) for move in game.moves])
            state.store.set(_REFUSED, refused)
            if game.solved or state.completed:
                break
            state.messages.append(ChatMessageUser(content=f"{outcome.message}\n\n{game}"))
        return state

    return take_turns


@scorer(
    metrics={
        "solved": [
            mean(),
            stderr(),
            grouped(mean(), "disks", all=False, name_template="{group_name}_disks"),
        ],
        "optimal": [mean(), stderr()],
        "doubtful": [mean()],
        "refused": [mean()],
        "cut_off": [mean()],
    }
)
def verdict() -> Scorer:
    """Judges the answer, or the moves of a game. The score's metadata is the whole verdict.

    An answer that was cut off before it solved is left out of the rates `solved` and `optimal`.
    """

    async def score(state: TaskState, target: Target) -> Score:
        puzzle = {key: state.metadata.get(key) for key in ("from", "to", *FIELDS)}
        response = state.store.get(_MOVES, state.output.completion)
        row = {**puzzle, "response": response, "stop_reason": _stop_reason(state)}
        [graded] = await to_thread.run_sync(grade, [row])
        if graded["status"] == "invalid":
            raise ValueError(graded["message"])
        value: dict[str, Any] = {
            name: int(bool(graded[name])) for name in ("solved", "optimal", "doubtful", "cut_off")
        }
        if graded["cut_off"]:
            # Inspect leaves NaN out of its metrics.
            value |= {"solved": math.nan, "optimal": math.nan}
        return Score(value={**value, "refused": state.store.get(_REFUSED, 0)}, metadata=graded)

    return score


def _stop_reason(state: TaskState) -> str | None:
    """Why the last reply ended. A limit on the whole sample counts as one on the reply."""
    if any(event.event == "sample_limit" for event in transcript().events):
        return "max_tokens"
    return None if state.output.empty else state.output.stop_reason
