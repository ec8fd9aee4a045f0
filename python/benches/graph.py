"""Times `hanoi graph` beside igraph's all-pairs search, and checks that they agree.

Usage: graph.py [HANOI]. It needs `pip install igraph`. Times are user CPU seconds.
"""

import json
import os
import subprocess
import sys
from typing import Any

import igraph  # type: ignore[import-not-found, import-untyped, unused-ignore]

HANOI = sys.argv[1] if len(sys.argv) > 1 else "target/release/hanoi"
# Disks, pegs, and whether igraph runs too. Each disk on four pegs costs it over 16 times as much.
SIZES = [(9, 3, True), (7, 4, True), (8, 4, False), (9, 4, False)]


def hanoi(disks: int, pegs: int, *flags: str) -> str:
    words = [HANOI, "graph", str(disks), "--pegs", str(pegs), "--quiet", *flags]
    return subprocess.check_output(words, text=True)


def ours(disks: int, pegs: int) -> tuple[float, dict[str, Any]]:
    before = os.times().children_user
    reply = json.loads(hanoi(disks, pegs, "--threads", "1"))
    return os.times().children_user - before, reply


def theirs(disks: int, pegs: int) -> tuple[float, dict[str, Any]]:
    """One search from each position, in C. Building the graph is not counted."""
    edges = hanoi(disks, pegs, "--format", "edges").splitlines()
    graph = igraph.Graph.TupleList(edge.split() for edge in edges)
    before = os.times().user
    histogram = graph.path_length_hist(directed=False)
    seconds = os.times().user - before
    pairs = {int(distance): count for distance, _, count in histogram.bins() if count}
    total = 2 * sum(distance * count for distance, count in pairs.items())
    return seconds, {"positions": graph.vcount(), "diameter": max(pairs), "total_distance": total}


def main() -> None:
    for disks, pegs, is_raced in SIZES:
        seconds, reply = ours(disks, pegs)
        line = f"{disks} disks on {pegs} pegs, diameter {reply['diameter']}: {seconds:.2f} s"
        if is_raced:
            rival, expected = theirs(disks, pegs)
            assert expected.items() <= reply.items(), (expected, reply)
            line += f", igraph {rival:.2f} s, {rival / seconds:.0f} times as long"
        print(line, flush=True)


if __name__ == "__main__":
    main()
