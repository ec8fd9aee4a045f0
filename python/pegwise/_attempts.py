"""Setting puzzles, and judging attempts at them."""

from __future__ import annotations

import copy
import json
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._errors import InputError, PegwiseError
from ._options import FIELDS, Array, Options, ReadingOptions, Written, check, engine, pose
from ._rows import Row, answer_each, read_replies, rows_of, sizes, split
from ._solving import Proof

if TYPE_CHECKING:
    from typing_extensions import Unpack

_KNOWN = ReadingOptions.__optional_keys__

Completion: TypeAlias = str | Sequence[Mapping[str, Any]]
"""What a model wrote, as text or as the messages of a chat."""


class _Judged:
    """Keeps what was judged in a slot, out of the verdict's fields."""

    __slots__ = ("_question",)
    _question: tuple[Any, ...]

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        slots = {name: getattr(self, name) for name in _Judged.__slots__ if hasattr(self, name)}
        return vars(self), slots

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        fields, slots = state
        vars(self).update(fields)
        for name, value in slots.items():
            object.__setattr__(self, name, value)


@dataclass(frozen=True, kw_only=True)
class Verdict(_Judged):
    """The fields of `hanoi verify --format json`. A figure beyond the budget is None."""

    status: str
    solved: bool
    optimal: bool | None
    length: int
    legal_prefix: int
    error: dict[str, Any] | None
    error_line: int | None
    distance: int | None
    proof: Proof | None
    excess: int | None
    remaining: int | None
    first_detour: int | None
    reached_goal_at: int | None
    truncated: bool
    notation: str | None
    span: dict[str, int] | None
    warnings: list[str]
    doubtful: bool
    violations: int
    states_checked: int = 0
    false_state: int | None = None
    each: list[dict[str, Any]] | None = None
    """A row for each move, if `verify` was asked for them."""

    def __bool__(self) -> bool:
        return self.solved

    def explain(self) -> str:
        """What `hanoi verify` prints: the headline, the first illegal move and the first detour.

        It judges the attempt again, so that a verdict costs nothing for it until it is asked.
        """
        if not hasattr(self, "_question"):
            raise PegwiseError("only a verdict that verify() returned can explain itself")
        options, posed, attempt, is_file, positions = self._question
        judge = engine(options, for_verdicts=True)
        return str(judge.verify(posed, attempt, is_file, positions, False, True)["explanation"])


def verify(
    attempt: str | Iterable[Any] | Array | PathLike[str] | None,
    start: Written | None = None,
    goal: Written | None = None,
    *,
    states: bool = False,
    smallest_first: bool = False,
    each: bool = False,
    **options: Unpack[ReadingOptions],
) -> Verdict:
    """Whether `attempt` is legal, solved and shortest, and where it went wrong.

    It is a text that holds moves, a file, or the moves themselves. With `states` it is a log of
    positions, whose runs such as 113 have the largest disk first unless `smallest_first`.
    `each` adds a row for every move, with the distance left after it.
    """
    check("verify", options, _KNOWN)
    posed, is_file = pose(start, goal, options), False
    if not isinstance(attempt, str):
        if isinstance(attempt, PathLike):
            attempt, is_file = _native.read_text(attempt), True
        elif isinstance(attempt, Iterator):
            attempt = list(attempt)
    judge = engine(options, for_verdicts=True)
    positions = bool(states), bool(smallest_first)
    fields = judge.verify(posed, attempt, is_file, positions, bool(each), False)
    # A frozen class sets its fields one by one, which takes as long as judging 200 moves.
    verdict = Verdict.__new__(Verdict)
    vars(verdict).update(fields)
    # The caller may go on to change a list of moves.
    kept = attempt if isinstance(attempt, str) else copy.copy(attempt)
    question = options, tuple(posed), kept, is_file, positions
    object.__setattr__(verdict, "_question", question)
    return verdict


def grade(
    rows: Iterable[Row] | PathLike[str] | Sequence[PathLike[str]],
    start: Written | None = None,
    goal: Written | None = None,
    *,
    puzzles: Iterable[Row] | PathLike[str] | None = None,
    candidates: bool = False,
    each: bool = False,
    trial: str | Sequence[str] = (),
    time_unit: str | None = None,
    smallest_first: bool = False,
    **options: Unpack[ReadingOptions],
) -> list[dict[str, Any]]:
    """A verdict for each row, as from `hanoi grade`. A row is a puzzle with a `response`.

    The arguments supply what a row leaves out, and so does the one of `puzzles` that has its `id`.
    A bad row gets the `status` "invalid" and a `message`, and does not stop the others.
    `candidates` also judges every solution in a response, and `each` gives a row for each move.
    Paths hold rows, tables of answers, or logs whose trials are identified by the columns `trial`.
    A log's times count `time_unit`: "ms", "s", "min" or "days". A warning lists any of its rows
    that are passed over.
    """
    check("grade", options, _KNOWN)
    judge, posed = engine(options, for_verdicts=True), pose(start, goal, options)
    wanted, posers = (bool(candidates), bool(each)), None
    if puzzles is not None:
        posers = list(rows_of(puzzles, judge))
    given: list[Any] = [rows] if isinstance(rows, PathLike) else list(rows)
    if given and all(isinstance(path, PathLike) for path in given):
        columns = trial.split(",") if isinstance(trial, str) else trial
        texts = None if posers is None else [_as_text(row, posed.fields) for row in posers]
        lines = None if texts is None else list(enumerate(texts, 1))
        logging = columns, time_unit, bool(smallest_first)
        replies, remarks = judge.grade_files(posed, given, logging, lines, wanted)
        for remark in remarks:
            warnings.warn(remark, stacklevel=2)
        return read_replies(replies)
    if trial:
        raise InputError("trial names the columns of a log; give the log as a pathlib.Path")
    by_id = {_id_of(row): row for row in posers or ()}
    if posers is not None and (None in by_id or len(by_id) < len(posers)):
        raise InputError("each of the puzzles needs an id of its own")

    def answer(row: Row, fields: dict[str, Any], line: int) -> bytes:
        if posers is not None and _id_of(row) not in by_id:
            message = f"no puzzle has the id {row.get('id')!r}"
            return json.dumps({"status": "invalid", "message": message, "line": line}).encode()
        return judge.grade(fields, posed.problem, line, wanted)

    joined = ({**by_id.get(_id_of(row), {}), **row} for row in given) if by_id else given
    return answer_each(joined, posed.fields, answer)


def _id_of(row: Row) -> str | None:
    return None if row.get("id") is None else str(row["id"]).removesuffix(".0")


def _as_text(puzzle: Row, defaults: Row) -> bytes:
    fields, own = split(puzzle, defaults)
    row = {key: puzzle[key] for key in ["id"] if key in puzzle} | fields | own
    return json.dumps(
        row, default=lambda it: it.tolist() if hasattr(it, "tolist") else str(it)
    ).encode()


def reward(completions: Sequence[Completion], **columns: Any) -> list[float]:
    """A reward function for TRL's `GRPOTrainer`, on a data set of `generate`'s rows.

    A solved puzzle earns its distance over what the attempt spent, so 1 if that is optimal. Any
    other earns 0. `columns` has a list for each column of the data set, and the rest is ignored.
    """
    posing = {name: columns[name] for name in ("from", "to", *FIELDS) if name in columns}
    rows = (
        {"response": _last_reply(completion), **{name: posing[name][at] for name in posing}}
        for at, completion in enumerate(completions)
    )
    return [_efficiency(verdict) for verdict in grade(rows)]


def _last_reply(completion: Completion) -> str:
    if isinstance(completion, str):
        return completion
    replies = [turn for turn in completion if turn.get("role", "assistant") == "assistant"]
    content = (replies[-1].get("content") if replies else None) or ""
    if isinstance(content, str):
        return content
    return "\n".join(part["text"] for part in content if part.get("type") == "text")


def _efficiency(verdict: Mapping[str, Any]) -> float:
    if verdict["status"] == "invalid":
        raise InputError(f"completion {verdict['line']}: {verdict['message']}")
    if not verdict["solved"]:
        return 0.0
    if verdict["excess"] is None:
        raise PegwiseError(f"a solved puzzle has no known distance: {verdict['warnings'][-1]}")
    spent = verdict["distance"] + verdict["excess"]
    return float(verdict["distance"] / spent) if spent else 1.0


def generate(
    disks: int | str | Iterable[int],
    goal: Written | None = None,
    *,
    start: Written | None = None,
    count: int = 1,
    seed: int = 0,
    distance: int | str | range | None = None,
    min_distance: int | None = None,
    prompt: bool | str | PathLike[str] = False,
    prove: bool = False,
    **options: Unpack[Options],
) -> list[dict[str, Any]]:
    """Different random puzzles with their exact distances, as the rows of `hanoi generate`.

    `disks` is a size, several, or a range such as "4..12", with `count` puzzles of each. The `goal`
    "random" draws goals too, and a `start` is kept. `distance` may be a range as well. `prompt`
    adds the usual prompt, or one from a template's text or file.
    A seed gives the same puzzles in every release.
    """
    check("generate", options, Options.__optional_keys__)
    draws_goals = isinstance(goal, str) and goal.strip().lower() == "random"
    goal = "any" if draws_goals else goal
    likes = [pose(start, goal, {**options, "disks": size}).puzzle() for size in sizes(disks)]
    template = _native.read_text(prompt) if isinstance(prompt, PathLike) else prompt
    distances, ends = (*_ends(distance), min_distance), (start is not None, draws_goals)
    setter = engine({**options, "prove": prove})
    return setter.generate(likes, count, seed, distances, ends, template)


def _ends(distance: int | str | range | None) -> tuple[int | None, int | None]:
    if isinstance(distance, str):
        least, _, most = distance.partition("..")
        is_range = least.strip().isdecimal() and (most or least).strip().isdecimal()
        distance = range(int(least), int(most or least) + 1) if is_range else range(0)
    if not isinstance(distance, range):
        return distance, distance
    if not distance or distance.step != 1:
        raise InputError('distance must be a whole number, or a range such as "5..9"')
    return distance[0], distance[-1]
