"""A time limit holds, and a command that cannot go on ends in one clear line."""

import os
import subprocess
import time
from itertools import count
from pathlib import Path

import pytest

from support import CARDS, COMMAND, RT, edit_json

HUGE_CARD = "borderless-walk 26x26\nH: 3\nV: 5\n"


@pytest.mark.parametrize("command", ["solve", "solve --count", "explain", "import -o deck.json"])
@pytest.mark.parametrize("board", [HUGE_CARD, "round-trip 26x26\ntop: 2" + " ." * 25], ids=["card", "chart"])
def test_all_the_work_on_a_board_shares_its_time_limit(cli, monkeypatch, command, board):
    """The clock moves only when it is read, so the result does not depend on the machine."""
    Path("board.txt").write_text(board)
    ticks, step = count(), 0.05
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks) * step)
    assert cli(*command.split(), "board.txt", "--timeout", 2).status in (1, 3)
    assert next(ticks) * step < 3


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
@pytest.mark.parametrize(
    "command",
    [
        ("export", CARDS, "--format", "text", "-o", "-"),
        ("export", CARDS, "--format", "text", "-o", "/dev/full"),
        ("solve", RT + "3/2/0k2i"),
    ],
    ids=["standard output", "a file", "a few lines"],
)
def test_a_full_disk_is_one_line(command):
    with open("/dev/full", "wb") as full:
        run = subprocess.run(
            [*COMMAND, *command], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    (line,) = (line for line in run.stderr.splitlines() if not line.startswith("verifying"))
    assert run.returncode == 2 and line.startswith("loopdeck: ") and "No space left" in line


@pytest.mark.slow
def test_an_id_that_the_charts_cannot_draw_is_warned_of_once(cli):
    cli("import", RT + "3/2/0k2i", "-o", "deck.json", expect=0)
    edit_json("deck.json", lambda deck: deck["puzzles"][0].update(id="問1"))
    said = cli("report", "deck.json", "-o", "r", expect=0).err
    assert said.count("warning") == 1 and "font lacks the letters" in said
