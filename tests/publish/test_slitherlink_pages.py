"""What is printed about Slitherlink speaks of edges, and shows how they are drawn."""

import re
from pathlib import Path

import pytest
from pdfminer.high_level import extract_text

BOARD = "slitherlink 4x3\n..2.\n301.\n..3.\n"
OTHER = "slitherlink 4x3\n2112\n1001\n2112\n"


def imported(cli, *boards):
    Path("boards.txt").write_text("\n".join(boards))
    cli("import", "boards.txt", "-o", "deck.json", expect=0)
    return "deck.json"


@pytest.mark.slow
def test_the_report_speaks_of_edges(cli):
    cli("report", imported(cli, BOARD, OTHER), "-o", "report")
    page = Path("report/index.html").read_text("utf-8")
    assert re.search(r"% of (its|their) edges", page)
    assert not re.search(r"% of (its|their|the) links", page)


def test_the_worked_example_draws_a_line(cli):
    cli("export", imported(cli, BOARD), "--format", "pdf", "-o", "kit", expect=0)
    text = " ".join(extract_text("kit/players.pdf").split())
    assert "needs every edge that it has left, so draw" in text
