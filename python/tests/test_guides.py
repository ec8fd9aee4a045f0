"""The guides, followed as a reader would."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def read(guide):
    """Its text, and the files that it has the reader save."""
    text = (DOCS / f"{guide}.md").read_text(encoding="utf-8")
    return text, dict(re.findall(r"as `(\w+\.\w+)`:\n\n```\w+\n(.*?)```", text, re.DOTALL))


@pytest.mark.filterwarnings("ignore:passed through")
@pytest.mark.parametrize("guide", ["practice", "sequences", "teaching", "protocols", "graph"])
def test_each_command_prints_what_the_guide_shows(guide, command, tmp_path, monkeypatch):
    text, files = read(guide)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(command.parent), prepend=os.pathsep)
    for name, contents in files.items():
        Path(name).write_text(contents, encoding="utf-8")
    sessions = "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL))
    shown = re.findall(r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)", sessions, re.MULTILINE)
    assert len(shown) == len(re.findall(r"^ *\$ ", text, re.MULTILINE)) > 0
    # Where Graphviz has no commands, test_graph.py still tests with its library.
    for line, output in (it for it in shown if "neato" not in it[0] or shutil.which("neato")):
        ran = subprocess.run(["sh", "-c", line], capture_output=True, encoding="utf-8", check=False)
        assert (ran.stdout, ran.returncode) == (
            output,
            int(output.startswith("Wrong") and "|" not in line),
        ), ran
    session = doctest.DocTestParser().get_doctest(text, {}, guide, None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


def test_the_practice_guides_correction_is_right():
    program = read("practice")[1]["mine.py"]
    corrected = program.replace("enumerate(pegs)", "reversed(list(enumerate(pegs)))")
    for given, fewest in [("2\n2 2\n", "3\n"), ("4\n4 2 2 1\n", "4\n")]:
        printed = subprocess.check_output([sys.executable, "-c", corrected], input=given, text=True)
        assert printed == fewest
