"""One question for many puzzles, a sheet of them to print, and a program to test on them."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import InputError, PegwiseError
from ._options import NamingOptions, Options, SearchOptions, Written, check, engine, pose
from ._rows import Puzzles, Row, answer_each, read_replies, rows_of, split

if TYPE_CHECKING:
    from typing_extensions import Unpack


def batch(
    question: Literal["distance", "solve", "hint", "count", "position", "compare"],
    puzzles: Puzzles,
    start: Written | None = None,
    goal: Written | None = None,
    *,
    after: int | None = None,
    skip: int | None = None,
    limit: int | None = None,
    methods: Sequence[str] | None = None,
    **options: Unpack[SearchOptions],
) -> list[dict[str, Any]]:
    """A reply for each puzzle, as from that command with `--batch`.

    The arguments supply what a row leaves out. A row that fails has its `status`, and does not stop
    the others.

    >>> [reply["count"] for reply in batch("count", "1..5", pegs=4)]
    [1, 2, 2, 22, 40]
    """
    check("batch", options, SearchOptions.__optional_keys__)
    posed, solver = pose(start, goal, options, has_sizes=True), engine(options)
    asker = _native.Asker(
        solver, question, (after, skip, limit), methods, bool(options.get("stats"))
    )
    if isinstance(puzzles, PathLike):
        rows = _native.read_rows(solver, puzzles)
        return read_replies(b"".join(asker.ask(text, posed, line) for line, text in rows))
    return answer_each(
        rows_of(puzzles, solver), posed.fields, lambda _, row, line: asker.ask(row, posed, line)
    )


def worksheet(puzzles: Iterable[Row] | PathLike[str], **options: Unpack[Options]) -> str:
    """A page of HTML to print, with each start and goal drawn, and the key on a page of its own."""
    check("worksheet", options, Options.__optional_keys__)
    defaults, solver = pose(None, None, options).fields, engine(options)
    posed = [
        (str(row.get("id", number)), _native.Puzzle(split(row, defaults)[0]))
        for number, row in enumerate(rows_of(puzzles, solver), 1)
    ]
    return _native.worksheet(solver, posed)


def check_program(
    program: Sequence[str | PathLike[str]],
    puzzles: Puzzles,
    start: Written | None = None,
    goal: Written | None = None,
    *,
    template: str = "{disks}",
    **options: Unpack[NamingOptions],
) -> dict[str, Any]:
    """Runs a program on each puzzle, smallest first, as `hanoi test --format json` does.

    `program` is its name and its arguments. The `time_limit` is the program's, for each input.
    """
    check("check_program", options, NamingOptions.__optional_keys__)
    if isinstance(program, str):
        raise InputError('give the program as a list of words, such as ["python3", "mine.py"]')
    posed, rows = pose(start, goal, options, has_sizes=True), []
    for row in rows_of(puzzles, engine({})):
        fields, _ = split(row, posed.fields)
        names = {key: fields[key] for key in ("peg_names", "disk_names") if key in fields}
        rows.append(json.dumps(_native.Puzzle(fields, posed.problem).fields() | names))
    limits = {key: options.get(key) for key in ("threads", "memory", "time_limit")}
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in limits.items() if value]
    # The command ends whatever the program starts, which needs its own signal handlers.
    words = [
        sys.executable,
        "-m",
        "pegwise",
        "test",
        "--batch=-",
        "--format=json",
        "--quiet",
        *flags,
    ]
    words += [f"--template={template}", "--", *(fspath(word) for word in program)]
    ran = subprocess.run(words, input="\n".join(rows).encode(), stdout=subprocess.PIPE, check=False)
    if not ran.stdout:
        raise PegwiseError(f"the test ended with status {ran.returncode}")
    reply: dict[str, Any] = json.loads(ran.stdout)
    if reply["status"] == "invalid":
        raise InputError(reply["message"])
    return reply
