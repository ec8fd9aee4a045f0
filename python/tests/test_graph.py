"""The exports, read by NetworkX and by the Graphviz library that pygraphviz brings."""

import pickle
from xml.etree import ElementTree

import networkx
import pegwise
import pygraphviz
import pytest

VARIANTS = [
    {"pegs": 4},
    {"pegs": 4, "rules": "star"},
    {"rules": "cycle"},
    {"costs": "0,2,2/1,0,100/1,2,0"},
    {"rules": "line", "costs": "0,3,1/3,0,5/1,5,0"},
]


def flags(options):
    return " ".join(f"--{name} {value}" for name, value in options.items())


@pytest.mark.parametrize("options", VARIANTS)
def test_networkx_reads_the_edges_and_finds_the_same_metrics(options, hanoi, hanoi_rows):
    [ours], graph = hanoi_rows(f"graph 3 {flags(options)}"), pegwise.Graph(3, **options)
    lines = hanoi(f"graph 3 {flags(options)} --format edges").stdout.splitlines()
    kind = networkx.DiGraph if ours["directed"] else networkx.Graph
    theirs = networkx.parse_edgelist(lines, create_using=kind, data=[("weight", int)])
    expected = {
        "positions": len(theirs),
        "edges": theirs.number_of_edges(),
        "diameter": networkx.diameter(theirs, weight="weight"),
        "radius": networkx.radius(theirs, weight="weight"),
        "mean_distance": pytest.approx(
            networkx.average_shortest_path_length(theirs, "weight") * (1 - 1 / len(theirs))
        ),
    }
    assert {name: ours[name] for name in expected} == expected
    assert {name: getattr(graph, name) for name in expected} == expected
    assert len(pickle.loads(pickle.dumps(graph)).edge_list()) == len(lines)


@pytest.mark.parametrize("options", VARIANTS)
def test_graphviz_lays_out_the_dot_with_its_path(options, hanoi):
    dot = hanoi(f"graph 3 --to 3 {flags(options)} --format dot").stdout
    ours, theirs = pegwise.Graph(1, 3, disks=3, **options), pygraphviz.AGraph(string=dot)
    assert dot == ours.dot()
    assert (len(theirs), len(theirs.edges()), theirs.directed) == (
        ours.positions,
        ours.edges,
        ours.directed,
    )
    path = [edge for edge in theirs.edges() if edge.attr["color"] == "red"]
    assert sum(int(edge.attr["label"] or 1) for edge in path) == pegwise.distance(
        1, 3, disks=3, **options
    )
    drawn = theirs.draw(format="svg", prog="neato", args="-n")
    assert drawn.count(b'class="node"') == ours.positions
    circles = ElementTree.fromstring(ours.svg()).findall(".//{*}circle")
    assert len({(dot.get("cx"), dot.get("cy")) for dot in circles}) == ours.positions


def test_the_solutions_are_networkxs_shortest_paths():
    graph = networkx.Graph()
    graph.add_weighted_edges_from(pegwise.Graph(4, pegs=4).edge_list())

    def positions(moves):
        path = [(1, 1, 1, 1)]
        for disk, _, target in moves:
            path.append((*path[-1][: disk - 1], target, *path[-1][disk:]))
        return path

    theirs = networkx.all_shortest_paths(graph, (1, 1, 1, 1), (4, 4, 4, 4))
    assert sorted(map(positions, pegwise.solutions(4, pegs=4))) == sorted(theirs)


def test_past_a_limit_it_refuses(hanoi):
    for line in "11 --pegs 4", "9 --format svg", "12 --rules line", "9 --costs 0,1,2/1,0,1/1,1,0":
        refused = hanoi(f"graph {line}")
        assert (refused.returncode, "up to" in refused.stderr) == (2, True)
    assert pegwise.Graph(9)._repr_svg_() is None
    assert pegwise.Graph(2, pegs=2).diameter is None
