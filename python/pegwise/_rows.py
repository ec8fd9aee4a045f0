"""Many puzzles, as the rows that the command reads and writes."""

from __future__ import annotations

import json
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from os import PathLike
from typing import Any, TypeAlias

from . import _native

Row: TypeAlias = Mapping[str, Any]
Puzzles: TypeAlias = int | str | Iterable[int] | Iterable[Row] | PathLike[str]
"""A size, several, a range such as "1..12", rows, or a file of rows."""

# These are the caller's own, so they need not be anything that JSON can hold.
_UNREAD = frozenset({"id", "distance", "proof", "prompt"})
_COUNTS = ("distance", "excess", "remaining", "lower_bound", "upper_bound", "count")


def sizes(disks: int | str | Iterable[Any]) -> Iterable[Any]:
    if isinstance(disks, str):
        return _native.sizes(disks) if ".." in disks else [disks]
    # A NumPy scalar array claims to be iterable.
    return disks if isinstance(disks, Iterable) and getattr(disks, "ndim", 1) > 0 else [disks]


def rows_of(puzzles: Puzzles, engine: _native.Engine) -> Iterator[Row]:
    if isinstance(puzzles, PathLike):
        return (json.loads(text) for _, text in _native.read_rows(engine, puzzles))
    return (row if isinstance(row, Mapping) else {"disks": row} for row in sizes(puzzles))


def split(row: Row, defaults: Row) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields that are read, on top of `defaults`, and the caller's own data."""
    if "status" in row and isinstance(row.get("puzzle"), Mapping):
        # One function's reply is the next one's row.
        kept = {key: row[key] for key in row if _native.passed_as(str(key)) == key}
        row = {**row["puzzle"], "response": row.get("response", row.get("moves")), **kept}
    fields, own = dict(defaults), {}
    for key, value in row.items():
        if name := _native.passed_as(str(key)):
            own[name] = value
        elif key not in _UNREAD:
            fields[key] = fields.get(key) if _is_gap(value) else value
    return fields, own


def answer_each(
    rows: Iterable[Row], defaults: Row, answer: Callable[[Row, dict[str, Any], int], bytes]
) -> list[dict[str, Any]]:
    """The replies that `answer` gives to each row, its fields and its number."""
    replies, keys = [], {}
    for line, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise TypeError(f"row {line} is a {type(row).__name__}; give an iterable of dicts")
        fields, own = split(row, defaults)
        label = {"id": row["id"]} if "id" in row else {}
        replies += [{**label, **reply, **own} for reply in read_replies(answer(row, fields, line))]
        keys.update(own)
    if named := [repr(key) for key in keys if key != "meta"]:
        warnings.warn(f"passed through as your own data: {', '.join(named)}", stacklevel=3)
    return replies


def _is_gap(value: object) -> bool:
    """A data frame marks a gap with NaN."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def read_replies(lines: bytes) -> list[dict[str, Any]]:
    replies = [json.loads(line) for line in lines.splitlines()]
    for reply in replies:
        for part in reply, *reply.get("candidates", ()), *reply.get("methods", ()):
            for name in _COUNTS:
                # JSON has a large count as a string, which may have more digits than int() reads.
                if isinstance(part.get(name), str) and part[name].isdecimal():
                    part[name] = int(Decimal(part[name]))
    return replies
