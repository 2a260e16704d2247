"""Every board that the manual shows is a puzzle. The designer's page has sketches, which need not be."""

import re

import pytest

from loopdeck.genres import GENRES
from loopdeck.sat import Verdict, judge
from support import ROOT, boards

PAGES = [page for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")) if page.name != "designer.md"]
BLOCKS = [
    pytest.param(block, id=page.name)
    for page in sorted(PAGES)
    for block in page.read_text("utf-8").split("```")[1::2]
    if re.match(rf"\n({'|'.join(GENRES)}) \d+x\d+", block)
]


def test_each_game_has_a_board_in_the_manual():
    shown = {entry.puzzle.rules.name for block in BLOCKS for entry in boards(block.values[0])}
    assert shown == set(GENRES)


@pytest.mark.parametrize("block", BLOCKS)
def test_a_board_in_the_manual_has_one_solution(block):
    assert {judge(entry.puzzle).verdict for entry in boards(block)} == {Verdict.UNIQUE}
